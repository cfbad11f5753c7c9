#pragma once

#include "tiles/codecs.h"

namespace tellurion {

inline constexpr int kMaxLargeImageSide = 16384;

// As decodeImage, for a scan or a photograph that the user names, in place of a tile.
[[nodiscard]] Result<Image> decodeLargeImage(ByteSpan bytes);

}  // namespace tellurion
