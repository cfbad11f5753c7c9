#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/rasters/mosaic.h"

namespace tellurion {

// The rasters of the inputs, in order, each with its coordinate system: its own, or else `crs`.
[[nodiscard]] Result<std::vector<Piece>> collectPieces(std::span<const std::string> inputs,
                                                       const std::string& crs, DatasetPool& pool,
                                                       const WarningSink& warn);

}  // namespace tellurion
