// A panorama's pixels and directions. These are in a view's frame: right, up and forward. Forward
// is in the middle of the picture.
#pragma once

#include <glm/glm.hpp>

#include <cmath>
#include <numbers>

namespace tellurion {

// The turn to the right of forward, and the angle above level, in radians.
inline glm::dvec2 panoramaAngles(glm::dvec2 pixel, glm::ivec2 size) {
  return (pixel / glm::dvec2(size) - 0.5) * glm::dvec2(2, -1) * std::numbers::pi;
}

inline glm::dvec3 panoramaDirection(glm::dvec2 pixel, glm::ivec2 size) {
  const glm::dvec2 angles = panoramaAngles(pixel, size);
  const double level = std::cos(angles.y);
  return {level * std::sin(angles.x), std::sin(angles.y), level * std::cos(angles.x)};
}

inline glm::dvec2 panoramaPixel(const glm::dvec3& direction, glm::ivec2 size) {
  const glm::dvec2 angles(std::atan2(direction.x, direction.z),
                          std::atan2(direction.y, std::hypot(direction.x, direction.z)));
  return (angles / (glm::dvec2(2, -1) * std::numbers::pi) + 0.5) * glm::dvec2(size);
}

}  // namespace tellurion
