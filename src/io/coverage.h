#pragma once

#include <glm/vec2.hpp>

#include <span>
#include <vector>

#include "tiles/grid.h"

namespace tellurion {

// The part of a grid that its files cover. Files need not fill a rectangle.
class Coverage {
 public:
  explicit Coverage(std::span<const Window> files);

  bool hasGaps() const;
  bool contains(glm::dvec2 cell) const;

 private:
  // The files' edges cut the grid into rectangles, each covered wholly or not at all.
  std::vector<int> xs_, ys_;
  std::vector<bool> covered_;
};

}  // namespace tellurion
