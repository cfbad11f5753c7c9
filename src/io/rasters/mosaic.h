#pragma once

#include <memory>
#include <vector>

#include "io/rasters/crs.h"
#include "io/rasters/raster_file.h"
#include "tiles/grid.h"

namespace tellurion {

struct Piece {
  RasterFile file;
  std::shared_ptr<const Crs> crs;
  std::size_t input = 0;  // Which of the user's inputs it came from.
  glm::ivec2 corner{};    // In its mosaic.

  Window window() const { return {corner.x, corner.y, file.size.x, file.size.y}; }
};

// Files that touch each other on one grid. Later pieces lie over earlier ones.
struct Mosaic {
  std::vector<Piece> pieces;
  glm::ivec2 size{};
};

// In order of their first pieces. Files that mostly cover each other stay apart, as do inputs
// between which the user put a different one.
std::vector<Mosaic> joinNeighbours(std::vector<Piece> pieces);

}  // namespace tellurion
