// How texels, tiles and boxes of latitude and longitude lie on each other.
#pragma once

#include <algorithm>
#include <cassert>

#include "geo/bounds.h"
#include "geo/tile_key.h"
#include "tiles/grid.h"

namespace tellurion {

// A tile's texels, with `margin` more on each side.
constexpr Window tileArea(int margin) {
  return {-margin, -margin, kTileSize + 2 * margin, kTileSize + 2 * margin};
}

constexpr bool isEmpty(Window window) {
  return window.width <= 0 || window.height <= 0;
}

constexpr Window intersection(Window a, Window b) {
  const int x = std::max(a.x, b.x), y = std::max(a.y, b.y);
  return {x, y, std::min(a.x + a.width, b.x + b.width) - x,
          std::min(a.y + a.height, b.y + b.height) - y};
}

// Copies `part` of one raster to (x, y) in another.
template <class Pixel>
void copyPixels(const Raster<Pixel>& from, Window part, Raster<Pixel>& to, int x, int y) {
  assert(x + part.width <= to.width && y + part.height <= to.height);
  for (int row = 0; row < part.height; ++row) {
    std::copy_n(&from.at(part.x, part.y + row), part.width, &to.at(x, y + row));
  }
}

template <class Pixel>
Raster<Pixel> cropped(const Raster<Pixel>& raster, Window part) {
  Raster<Pixel> result(part.width, part.height);
  copyPixels(raster, part, result, 0, 0);
  return result;
}

// The side of the tile's largest texel, on the Earth.
double texelMetres(const TileKey& key);

// The box's longer side, on the Earth.
double extentMetres(const Bounds& bounds);

// A box that holds every place within `metres` of `bounds`.
Bounds grown(const Bounds& bounds, double metres);

// A box that holds the tile and `margin` texels around it.
Bounds boundsAround(const TileKey& key, double margin);

// A part of `area` that holds all of its texels within `bounds`. May be empty.
Window texelsWithin(const Bounds& bounds, const TileKey& key, Window area);

}  // namespace tellurion
