// The bodies of a solar system as one eye sees them. Positions are in double, in the turning frame
// of the camera's own body, which stands at the origin. No Vulkan.
#pragma once

#include <functional>

#include "astro/solar_system.h"
#include "render/picture.h"
#include "scene/space.h"
#include "terrain/view.h"

namespace tellurion {

struct SeenBody {
  const astro::CelestialBody* body;
  const SeenBody* parent = nullptr;
  const SeenBody* star = nullptr;  // That lights it, or itself.
  Ecef centre{0};                  // Where it was when its light set out.
  glm::dvec3 velocity{0};          // Round its parent, against the stars.
  double metres = 0;               // From the eye.
  double sunlit = 1;               // The share of its star that no other body hides from it.
  double magnitude = 0;            // With that.

  double radius() const { return body->ellipsoid.equatorialRadius; }
  bool isStar() const { return body->kind == astro::CelestialBody::Kind::kStar; }
  // What it casts on the eye, above any air.
  double lux() const;
  // What a star casts on a point.
  double luxAt(const Ecef& point) const;
};

// Where a body is in a picture.
struct BodyOnScreen {
  const SeenBody* seen;
  glm::dvec2 pixel;  // It may lie outside, if some of the disc is inside.
  double radiusPixels;
};

// A picture of a whole body, as CelestialBody::map holds it. Empty if there is none.
using BodyMapSource = std::function<Image(const astro::CelestialBody&)>;

struct SpaceView {
  // The system must have a body called `homeName`. The time is the picture's, with its sky shifted.
  SpaceView(std::shared_ptr<const astro::SolarSystem> bodiesOf, std::string_view homeName,
            const Ecef& from, astro::Utc when);
  SpaceView(const SpaceView&) = delete;
  SpaceView& operator=(const SpaceView&) = delete;

  const SeenBody* find(std::string_view name) const;  // As the system spells it, or null.
  glm::dmat3 ecefFromBody(const SeenBody& seen) const;
  glm::dvec3 towards(const SeenBody& seen) const;  // A unit vector from the eye.
  // Its parent, unless that is a star; that parent's other moons; and its own.
  std::vector<const SeenBody*> familyOf(const SeenBody& seen) const;

  // Whether another body's ellipsoid stands before the centre of this one.
  bool isHidden(const SeenBody& seen) const;
  // Those in the picture whose centres nothing hides, however faint they are.
  std::vector<BodyOnScreen> onScreen(const View& view) const;
  // For a click: the disc under a pixel, or the largest body within `slackPixels` of it. It may be
  // `home`, or null.
  const SeenBody* bodyAt(const View& view, glm::dvec2 pixel, double slackPixels) const;

  // 0 under the home body's air, and 1 where the sky is black by day.
  double aloft() const;
  // The share of the home body that is drawn as the others are, in place of its terrain.
  double globeShare(const View& view) const;
  // 0 within 20 of its radii, and 1 beyond 40.
  double remoteness() const;

  std::shared_ptr<const astro::SolarSystem> system;
  Ecef eye;
  astro::Utc time;
  glm::dmat3 ecefFromIcrf;
  std::vector<SeenBody> bodies;  // In the system's order.
  const SeenBody* home;
  double eyeHeight;    // Above its ellipsoid.
  BodyMapSource maps;  // For the bodies that name no map. May be null.
};

// The longer side of the whole picture, against 1280 pixels.
double pictureScale(const View& view);
double radiusInPixels(const SeenBody& seen, const View& view);

// Whether a picture has a sky that other bodies could stand in.
bool hasHeavens(const View& view, const Picture& picture);
// SpaceView::globeShare, or 0 if the picture shows no other bodies.
double globeShareIn(const View& view, const Picture& picture);
scene::Space spaceSettingsOf(const Picture& picture);
astro::Utc skyTimeOf(const Picture& picture);

}  // namespace tellurion
