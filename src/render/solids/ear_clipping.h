#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tellurion {

using Triangle = std::array<std::uint32_t, 3>;

// Cuts a polygon into triangles (Eberly, "Triangulation by ear clipping"). `points` holds the outer
// loop and then the holes, in either direction, and `loopSizes` their lengths. A polygon that
// crosses itself is covered only roughly.
std::vector<Triangle> clipEars(std::span<const glm::dvec2> points,
                               std::span<const std::uint32_t> loopSizes);

}  // namespace tellurion
