#pragma once

#include "vector/geometry.h"

namespace tellurion {

// The shares of the way from `a` to `b` between which that segment lies in a box. It misses the
// box if `from` exceeds `to`. Liang and Barsky, "A new concept and method for line clipping", 1984.
struct ClippedPart {
  double from = 0, to = 1;
};
ClippedPart stretchWithin(glm::dvec2 a, glm::dvec2 b, glm::dvec2 low, glm::dvec2 high);

// Appends what lies of `path` in `box`. A ring stays one ring, which may run along the box's edges.
void clip(Shape shape, Path path, const Envelope& box, std::vector<Path>& pieces);

}  // namespace tellurion
