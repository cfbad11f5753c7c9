#pragma once

#include "io/rasters/listing.h"
#include "io/remote_raster.h"

namespace tellurion {

// One layer of the service. Its path opens only under a NetworkPermit.
[[nodiscard]] Result<Candidate> candidateOf(const MapService& service, const std::string& name);

}  // namespace tellurion
