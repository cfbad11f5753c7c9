// The outlines of a raster's regions, along the edges of its cells.
#pragma once

#include <glm/vec2.hpp>

#include "tiles/raster.h"

namespace tellurion {

// Cells of one value that are joined by their sides. Its rings are valid by the OGC's rules: none
// touches itself, and they meet each other only at corners.
struct CellRegion {
  std::uint16_t value;
  std::vector<std::vector<glm::ivec2>>
      rings;  // The outer one first. They do not repeat their start.
};

// Of all cells but those of 0. A ring has a vertex where it turns, and where it passes a multiple
// of `spacing`.
std::vector<CellRegion> regionsOf(const Raster<std::uint16_t>& cells, int spacing);

}  // namespace tellurion
