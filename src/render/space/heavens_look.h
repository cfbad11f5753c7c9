#pragma once

#include "render/space/space_view.h"

namespace tellurion {

struct Daylight;

// How a picture shows the heavens. They span more brightness than a display has, so most of it is
// scaled for the eye.
struct HeavensLook {
  // Under the Sun.
  HeavensLook(const View& view, const Daylight& light);
  // In the plain light, which comes from `toLight`.
  HeavensLook(const View& view, const SpaceView& bodies, const glm::dvec3& toLight);

  // Of a star, summed over its pixels.
  double lightOf(double magnitude) const;
  // That of the faintest star that shows.
  double limitingMagnitude() const;

  const SpaceView& space;
  bool sunlit = false;
  double exposure = 0;     // Under the Sun.
  double opacity = 1;      // The plain light shows nothing from under the air.
  glm::dvec3 toHomeLight;  // What lights the camera's own body.
  double scale;            // As pictureScale gives it.
  double zoom;             // From 1 to 6: a long lens gathers more of a star's light.
  double starlight;        // Of magnitude 0.
  double starPixels;       // The standard deviation of a star's image.
  double milkyWay;

 private:
  HeavensLook(const View& view, const SpaceView& bodies, double vision);
};

}  // namespace tellurion
