// What a bounded sample of a mosaic's numbers tells about them.
#pragma once

#include "io/rasters.h"
#include "io/rasters/decoding.h"
#include "io/rasters/mosaic.h"

namespace tellurion {

struct Swatch {
  const Piece* piece;
  glm::ivec2 corner;                  // In the mosaic.
  std::vector<Raster<float>> values;  // For each of the layout's bands, then any alpha.
};

// Swatches spread over some of the files. Fails if a lone file is damaged where they lie.
[[nodiscard]] Result<std::vector<Swatch>> survey(const Mosaic& mosaic, DatasetPool& pool);

LayerKind detectKind(const Piece& piece, const std::vector<Swatch>& swatches, double cellMetres);

ColourDecoder colourDecoderFor(const RasterFile& file, const std::vector<Swatch>& swatches,
                               const RasterSettings& settings);

bool reachesTrenches(const std::vector<Swatch>& swatches);

}  // namespace tellurion
