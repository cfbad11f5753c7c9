#pragma once

#include "base/result.h"
#include "io/rasters.h"

namespace tellurion {

// Where a layer's heights were assumed to be metres: fails if they cannot be, and warns if they
// look like feet.
[[nodiscard]] Result<> checkAssumedMetres(std::span<const RasterLayer> layers,
                                          const WarningSink& warn);

}  // namespace tellurion
