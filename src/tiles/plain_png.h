#pragma once

#include "base/files.h"
#include "tiles/raster.h"

namespace tellurion {

// Decodes the PNGs that tiles nearly always are: 8-bit RGB or RGBA, not interlaced, with no colour
// key. With libdeflate it takes well under half of libspng's time, which is most of the time that
// elevation tiles take to load. `image` has the size that the header gives.
//
// False for any other PNG, or a damaged one.
bool decodePlainPng(ByteSpan file, Image& image);

}  // namespace tellurion
