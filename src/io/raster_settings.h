// How users ask for a raster to be read.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "tiles/collar.h"

namespace tellurion {

// Of a heightmap with no header. Its rows run from the north.
struct RawLayout {
  std::optional<std::array<int, 2>> size;
  std::string type;  // u8, u16, i16 or f32. Empty to tell it by the file's length.
  std::optional<bool> bigEndian;
  std::optional<double> scale;  // Height = number × scale + offset.
  double offset = 0;
  std::optional<std::array<double, 4>> edges;  // West, south, east and north, in its CRS.
  bool operator==(const RawLayout&) const = default;
};

// What is shown as black and as white.
struct Stretch {
  double black = 2, white = 98;
  bool percentiles = true;
  bool operator==(const Stretch&) const = default;
};

struct RasterSettings {
  RawLayout raw;
  std::optional<double> nodata;  // Where a file states none.
  std::vector<int> bands;        // One or three, counted from 1. Empty for the usual ones.
  std::optional<Stretch> stretch;
  double gamma = 1;
  std::optional<Collar> collar;
  bool operator==(const RasterSettings&) const = default;
};

}  // namespace tellurion
