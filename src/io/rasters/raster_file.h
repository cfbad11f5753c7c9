#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "io/grid_mapping.h"
#include "io/overlay_colours.h"
#include "io/raster_settings.h"
#include "io/rasters/dataset_pool.h"
#include "io/rasters/listing.h"
#include "tiles/raster.h"

namespace tellurion {

enum class SampleType { kByte, kUnsigned16, kOther };

// How a file's bands are to be read. Files that differ in this are never joined.
struct BandLayout {
  SampleType type = SampleType::kOther;
  std::vector<int> values;  // One band, or red, green and blue.
  int alpha = 0;            // Bands count from 1.
  bool paletted = false;
  bool operator==(const BandLayout&) const = default;
};

// What a raster's header says.
struct RasterFile {
  Candidate source;
  std::string format, credit;
  std::vector<std::string> parts;  // Itself, its sidecars and the files that it refers to.

  glm::ivec2 size, blockSize;
  std::vector<glm::ivec2> overviews;
  bool sequential = false;  // Reaching a row means decoding all those before it.

  std::string crs;  // WKT, or empty.
  std::optional<Affine> affine;
  std::vector<ControlPoint> controlPoints;

  BandLayout bands;
  std::vector<Rgba> palette;
  std::vector<OverlayClass> overlay;  // Of a result. It outranks the palette.
  bool masked = false;                // It has a mask besides any alpha band or nodata value.
  std::optional<float> nodata;
  double scale = 1, offset = 0;
  std::optional<double> metresPerUnit;

  double cells() const { return static_cast<double>(size.x) * size.y; }
  bool placed() const { return affine || !controlPoints.empty(); }
};

// Fails with kUsage if the file does not seem meant as a raster at all.
[[nodiscard]] Result<RasterFile> readHeader(const Candidate& source, const RasterSettings& settings,
                                            DatasetPool& pool);

// Why the last thing that this thread asked of the file failed.
Error unreadable(const RasterFile& file);

}  // namespace tellurion
