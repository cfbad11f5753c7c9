#pragma once

#include <optional>

#include "io/rasters/listing.h"
#include "tiles/byte_source.h"

namespace tellurion {

// Shows a GeoTIFF on a server to GDAL as a file, for as long as a copy of the candidate lives.
[[nodiscard]] Result<Candidate> candidateOf(std::shared_ptr<const ByteSource> source);

// Why such a file last failed on this thread, since the last call.
std::optional<Error> takeRemoteFault();

}  // namespace tellurion
