#pragma once

#include "render/grids/grid_patch_params.h"
#include "render/grids/grid_regions.h"
#include "terrain/drawn_tile.h"

namespace tellurion {

// What draws one region of a grid on one tile. The exact conversion is sampled at 16 places.
struct GridPatch {
  // How the shaders find the coordinates. grid.glsl has the same numbers.
  enum class Source : std::uint8_t {
    kTileUv,
    kTileUvAndUp,  // Latitude is no cubic over the largest tiles, so it comes from the normal.
    kPosition,
    kAroundPole,  // The polynomials give colatitude × the direction of longitude.
  };

  glsl::GridPatchParams params;
  Source source;
  bool isZoned;  // The region's edge is drawn, and so is every line of a block of zones.
  bool linesAreZones;
  glm::vec4 region;  // Its least and greatest uv.
  glm::vec4 limits;  // Likewise in the grid's coordinates.
};

std::vector<GridPatch> gridPatchesOn(const TileKey& key, const Ecef& meshCentre,
                                     const GridSpacing& view, const GridSpacing& tile,
                                     const Ellipsoid& on = kWgs84);

}  // namespace tellurion
