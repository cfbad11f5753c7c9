// The shadows that bodies cast on each other.
#pragma once

#include "render/space/space_view.h"

namespace tellurion {

// What a body's air bends into its umbra, as a share of its star's light: the Moon's copper.
inline constexpr glm::dvec3 kRefractedLight(2.6e-4, 0.74e-4, 0.12e-4);

// A body between another and its star, taken as a sphere.
struct Occluder {
  Ecef centre;
  double radius;  // Of its outline, on the side where the other passes.
  bool refracts;
};

// Those whose penumbra comes within `reachMetres` of a body's centre, the deepest shadow first.
std::vector<Occluder> occludersOf(const SpaceView& space, const SeenBody& seen, double reachMetres);

// The share of a star's disc that shows from a point.
double starShowingAt(const Ecef& point, const SeenBody& star, const Occluder& occluder);

// The mean over the lit half of a body. It is never 0.
double sunlitShareOf(const SpaceView& space, const SeenBody& seen);

}  // namespace tellurion
