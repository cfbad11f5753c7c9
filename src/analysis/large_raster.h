#pragma once

#include "analysis/ground.h"
#include "base/huge_pages.h"

namespace tellurion {

// A cell for each of a window's. Page faults would cost more than filling it.
template <class Cell>
Raster<Cell> rasterOver(Window window, Cell fill = {}) {
  Raster<Cell> raster(window.width, 0);
  raster.height = window.height;
  raster.pixels.reserve(cellCount(window));
  preferHugePages(raster.pixels.data(), cellCount(window) * sizeof(Cell));
  raster.pixels.resize(cellCount(window), fill);
  return raster;
}

}  // namespace tellurion
