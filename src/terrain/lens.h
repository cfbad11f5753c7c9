#pragma once

#include <glm/vec2.hpp>

namespace tellurion {

// In place of a camera's field of view, with the meanings that View gives them. Unlike the 2D map,
// an orthographic lens looks in any direction and keeps the relief.
struct Lens {
  glm::dvec2 low, high;
  bool orthographic = false;

  bool operator==(const Lens&) const = default;
};

}  // namespace tellurion
