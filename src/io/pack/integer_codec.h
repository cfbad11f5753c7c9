// Lossless compression of a smooth raster of integers, by linear prediction with weights fitted to
// that raster. docs/packs.md gives the format.
#pragma once

#include <optional>

#include "base/files.h"
#include "tiles/raster.h"

namespace tellurion {

// Values equal to `filler` stand in for missing ones, and do not sway the weights.
void appendIntegers(Bytes& blob, const Raster<std::int32_t>& values,
                    std::optional<std::int32_t> filler);

// Fills `values`, whose size is known, from the front of the blob. False if that is damaged.
bool takeIntegers(ByteSpan& blob, Raster<std::int32_t>& values);

}  // namespace tellurion
