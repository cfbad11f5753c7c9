#pragma once

#include "render/drape/chart.h"
#include "terrain/snapshot.h"

namespace tellurion {

// On a map, or without relief, what would be aloft is drawn on the ground.
inline bool isFlat(const Snapshot& snapshot) {
  return snapshot.view().orthographic || snapshot.exaggeration() == 0;
}

// How a tile is cut into cells for a view. Its scales move in steps, so that they seldom change.
// Points are in cells from the tile's top left corner.
struct CellGrid {
  TileKey key;
  int side;            // In cells.
  double pixelMetres;  // About the ground under its nearest pixel.
  double pixel;        // The same in cells.
  double reach;        // The most cells that a pixel is taken to span, on ground seen aslant.
  bool flat;
  Ellipsoid on = kWgs84;

  // `edges` is about how many lie on the tile. It sets only the number of cells.
  static CellGrid of(const DrawnTile& tile, const Snapshot& snapshot, double edges);

  // Whether what was binned for this grid will do in place of `wanted`.
  bool serves(const CellGrid& wanted) const;

  double cellsPerChart() const { return std::ldexp(side, static_cast<int>(key.level)); }
  glm::dvec2 fromChart(glm::dvec2 point) const {
    return point * cellsPerChart() - glm::dvec2(key.x, key.y) * static_cast<double>(side);
  }
  LatLon placeAt(glm::dvec2 point) const {
    return placeInTile(key, point / static_cast<double>(side));
  }

  // The tile on its own chart.
  ChartBox box() const;
  // Around the tile on the Mercator chart, and how much to grow that by for each pixel of reach.
  std::pair<ChartBox, double> onMercator() const;

  // The flags of cell_format.h for the crease that runs through a square of cells, or 0.
  int creaseIn(glm::ivec2 corner, int size) const;
};

}  // namespace tellurion
