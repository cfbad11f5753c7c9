// A result as it is drawn: each cell in a class of the legend.
#pragma once

#include "engine/analysis/result_raster.h"

namespace tellurion {

// Of the lines that hatch unknown ground.
inline constexpr Rgba kUnknownHatch{70, 74, 84, 200};

// A legend's colour as it is laid over the map, which shows through.
constexpr Rgba translucent(Rgba colour) {
  colour.a = static_cast<std::uint8_t>(colour.a * 55 / 100);
  return colour;
}

struct ResultClasses {
  // The result's, and around it what its fields hold of ground that has no data at all.
  Window window;
  Raster<std::uint16_t>
      cells;              // 0 for what is not drawn, or else one more than the legend's index.
  std::uint16_t unknown;  // The class after the legend's.
};

ResultClasses classesOf(const ResultRaster& result);

// Around a window of the ground's grid.
Bounds boundsOf(const WorldGround& ground, Window window);

}  // namespace tellurion
