#include <glm/common.hpp>

#include "geo/tiling.h"
#include "tiles/layer_stack_parts.h"

namespace tellurion {
namespace {

// Only water is much bluer than it is green. A border's pale line over a lake leaves only a tinge.
float waterShare(Rgba colour) {
  if (colour.r > 70 && colour.r < 150 && colour.b > colour.r + 15) return 1;
  return glm::smoothstep(0.9F, 1.6F,
                         static_cast<float>(colour.b) / static_cast<float>(colour.g + 4));
}

// Deserts and their salt are bright or red, and so is ice. Forests and meadows are neither.
bool isGreen(Rgba colour) {
  return colour.r < 110 && colour.r < colour.g + 6;
}

// The cell of a global grid that each texel lies in.
template <class Visit>
void forCells(const Grid<float>& grid, const TileKey& key, Visit visit) {
  std::array<LatLon, kTileSpan> places;
  std::array<glm::dvec2, kTileSpan> cells;
  const int width = grid.layout().width;
  for (int y = 0; y < kTileSpan; ++y) {
    for (int x = 0; x < kTileSpan; ++x) {
      places[x] = placeInTile(key, (glm::dvec2(x, y) + (0.5 - kTileBorder)) / double{kTileSize});
    }
    grid.locate(places, cells);
    for (int x = 0; x < kTileSpan; ++x) {
      const glm::ivec2 cell(glm::floor(cells[x]));
      visit(x, y, (cell.x % width + width) % width,
            std::clamp(cell.y, 0, grid.layout().height - 1));
    }
  }
}

std::unique_ptr<const Basins> basinsOf(const BuiltInEarth& earth) {
  const GridLayout& layout = earth.heights->layout();
  const auto read =
      earth.heights->read({0, 0, layout.width, layout.height}, 0, Fidelity::kExact, {});
  return read ? std::make_unique<Basins>(read->cells) : nullptr;
}

}  // namespace

LandCover LayerStack::landCover(const TileKey& key) const {
  if (!parts_->earth) return {};
  const Image colours = parts_->builtInMap(key, Fidelity::kExact, {}).colours;
  const Raster<float> mask = parts_->earth->sea.read(key);
  LandCover cover{{kTileSpan, kTileSpan}, {kTileSpan, kTileSpan}, {kTileSpan, kTileSpan}};
  std::ranges::transform(colours.pixels, cover.water.pixels.begin(), waterShare);
  std::ranges::transform(colours.pixels, cover.green.pixels.begin(), isGreen);
  std::ranges::transform(mask.pixels, cover.coastal.pixels.begin(),
                         [](float value) { return value > kCoast - 0.5F; });
  return cover;
}

Raster<float> LayerStack::floodBarriers(const TileKey& key) const {
  if (!parts_->earth) return {};
  const BuiltInEarth& earth = *parts_->earth;
  std::call_once(parts_->basinsFound, [&] { parts_->basins = basinsOf(earth); });
  if (!parts_->basins) return {};
  // Beside the sea, the cells are too coarse to know of any barrier.
  Raster<float> barriers = earth.sea.read(key);
  forCells(*earth.heights, key, [&](int x, int y, int column, int row) {
    float& value = barriers.at(x, y);
    value = value > kCoast - 0.5F ? 0 : parts_->basins->barrierAt(column, row);
  });
  return barriers;
}

}  // namespace tellurion
