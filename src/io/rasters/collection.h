#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/rasters.h"
#include "io/rasters/mosaic.h"

namespace tellurion {

// The rasters of the inputs, in order, each with its coordinate system: its own, or else the
// one in `options`.
[[nodiscard]] Result<std::vector<Piece>> collectPieces(std::span<const std::string> inputs,
                                                       const RasterOptions& options,
                                                       DatasetPool& pool, const WarningSink& warn);

}  // namespace tellurion
