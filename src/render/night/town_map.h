// Where the gazetteer's towns lie, which is far finer than the satellite's map of lights.
#pragma once

#include "places/gazetteer.h"
#include "tiles/raster.h"

namespace tellurion {

// A square of Web Mercator tiles. Those that overlap agree, but within a town's width of an edge.
struct TownWindow {
  static constexpr std::uint32_t kLevel = 8;
  static constexpr int kTiles = 8;  // Along a side.

  int x = 0, y = 0;  // Of its top left tile. It may reach over the antimeridian.
  bool operator==(const TownWindow&) const = default;
};

TownWindow townWindowAround(LatLon place);

// How far from `place` its window can be relied on. It is continuous, and 0 near the poles.
double townReachMetres(LatLon place);

// How built up the ground is: 255 in the middle of a great city.
Raster<std::uint8_t> drawTowns(const Gazetteer& places, const TownWindow& window);

}  // namespace tellurion
