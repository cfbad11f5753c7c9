// From the numbers in a file to heights and colours.
#pragma once

#include <array>

#include "io/customary_voids.h"
#include "io/rasters/raster_file.h"
#include "tiles/grid.h"

namespace tellurion {

// A window of an open file, or of one of its overviews.
struct FileWindow {
  GDALDataset& dataset;
  const RasterFile& file;
  Window window;
  std::optional<int> overview;
};

// A band's numbers as stored, and NaN where nodata or the mask says so.
[[nodiscard]] Result<Raster<float>> readValues(const FileWindow& from, int band);

struct HeightDecoder {
  double metresPerUnit = 1;  // Where the file states none.
  bool depths = false;
  bool trenches = false;  // kVoidOrTrench is a real depth here.
  double zeroMetres = 0;  // Taken off, where the file holds radii.

  double metres(const RasterFile& file, double value) const;
  Result<Raster<float>> operator()(const FileWindow& from) const;
};

class CollarMap;

struct ColourDecoder {
  // By channel, the values shown as black and white, if it is `stretched`.
  std::array<float, 3> black{}, white{};
  std::optional<float> collar;  // Nodata, where such a file declares none.
  bool useAlpha = true;
  bool stretched = false;
  float gamma = 1;
  std::shared_ptr<const CollarMap> collars;  // May be null.

  Result<Image> operator()(const FileWindow& from) const;
};

}  // namespace tellurion
