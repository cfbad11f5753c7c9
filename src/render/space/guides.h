// Orbits and the ecliptic grid, as lines in a picture. No Vulkan.
#pragma once

#include "render/solids/screen_lines.h"
#include "render/space/space_view.h"

namespace tellurion {

// At an angle of 0 it is exactly at `start`.
struct SpaceEllipse {
  Ecef start;
  glm::dvec3 ahead, inward;  // Two conjugate half axes.

  Ecef at(double radians) const {
    return start + ahead * std::sin(radians) + inward * (1 - std::cos(radians));
  }
};

// The ellipse that a body is following at this moment. Nothing if it is not bound to its parent.
std::optional<SpaceEllipse> orbitOf(const SpaceView& space, const SeenBody& seen);

// A minor body, or one of a giant's many small moons.
bool isSlight(const SeenBody& seen);

// Whether the Earth is near enough to be a map, which names and lines in the sky would clutter.
bool isMapOfEarth(const SpaceView& space);

// 0 where its orbit is too small to see, or so large that it would only cross the picture.
double orbitOpacity(const SpaceView& space, const View& view, const scene::Space& settings,
                    const SeenBody& seen);

// Pale, for its line and its label.
Rgba colourOf(const SeenBody& seen);

struct GridCircle {
  double au;
  SpaceEllipse circle;  // It starts towards the equinox.
  double opacity;
};
// Those that show, round the home body's star.
std::vector<GridCircle> eclipticCircles(const SpaceView& space, const View& view);

// Without what the bodies hide. They stray from the true curves by under a fifth of a pixel.
std::vector<ScreenLines::Piece> guideLines(const SpaceView& space, const View& view,
                                           const scene::Space& settings, double pixelRatio);

inline constexpr Rgba kEclipticColour{120, 160, 185, 255};

}  // namespace tellurion
