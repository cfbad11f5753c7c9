#pragma once

#include "terrain/tile_box.h"
#include "terrain/tile_mesh.h"

namespace tellurion {

// The drawn heights along each Side of a tile, at its grid's points, from the top or left.
using EdgeHeights = std::array<std::array<float, kGridSide>, 4>;

// A mesh together with the heights that it is drawn with.
struct TileShape {
  std::shared_ptr<const TileMesh> mesh;
  std::shared_ptr<const HeightTile> heights;
  EdgeHeights edges;
};

struct DrawnTile {
  TileKey key;
  std::shared_ptr<const TileShape> shape;
  TileKey imagery;
  std::uint32_t meshSlot, heightsSlot, imagerySlot;
  TileBox box;
  float skirtMetres = 0;
};

}  // namespace tellurion
