#pragma once

#include "io/raster_settings.h"
#include "io/rasters/listing.h"

namespace tellurion {

// By its extension, and for want of a header beside it.
bool isRawHeightmap(const Candidate& file);

// The file under a description that GDAL can read. Without `hasCrs`, its edges are degrees.
[[nodiscard]] Result<Candidate> describeRaw(Candidate file, const RawLayout& given, bool hasCrs);

}  // namespace tellurion
