// Where a straight ray meets the ground that sight lines run over.
#pragma once

#include "engine/world.h"

namespace tellurion {

struct RayHit {
  double metres;  // Along the ray.
  Geodetic position;
  MslHeight height;
  bool known;  // False if the ray passed low over unknown ground before it, or ended on a void.
};

// It reads the sources' own cells, never drawn tiles, and cannot jump a ridge however thin. The sea
// stands at its level. With `builtIn`, the body's own ground lies wherever no input has heights.
// A ray that starts under the ground hits at once.
[[nodiscard]] Result<std::optional<RayHit>> castOnGround(const World& world, const Ray& ray,
                                                         bool builtIn);

}  // namespace tellurion
