#pragma once

#include <memory>
#include <string>

#include "geo/bounds.h"
#include "geo/tile_key.h"
#include "tiles/grid.h"

namespace tellurion {

template <class Pixel>
class TileSource;

// The zooms at which a layer is drawn, inclusive.
struct LevelRange {
  std::uint32_t first = 0, last = kMaxLevel;
  bool operator==(const LevelRange&) const = default;
};

template <class Pixel>
struct Layer {
  std::string name;    // As the user gave it.
  std::string credit;  // Shown while the layer is in view; may be empty.
  std::shared_ptr<const TileSource<Pixel>> source;
  LevelRange levels;
  bool opaque = true;  // Otherwise what lies beneath it is credited too.
};

using ElevationLayer = Layer<float>;
using ImageryLayer = Layer<Rgba>;

}  // namespace tellurion
