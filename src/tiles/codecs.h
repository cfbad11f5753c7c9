// Picture formats. Errors state the cause; the caller adds the file's name.
#pragma once

#include "base/files.h"
#include "tiles/raster.h"

namespace tellurion {

inline constexpr int kMaxImageSide = 4096;

// PNG, JPEG or WebP, of at most kMaxImageSide pixels a side. Data that ends early is an error.
[[nodiscard]] Result<Image> decodeImage(ByteSpan bytes);

[[nodiscard]] Result<Bytes> encodePng(const Image& image);

// Several times as fast, and without alpha if the image is opaque.
[[nodiscard]] Result<Bytes> encodeTilePng(const Image& image);

enum class Chroma { kFull, kHalved };
[[nodiscard]] Result<Bytes> encodeJpeg(const Image& image, int quality,
                                       Chroma chroma = Chroma::kFull);

}  // namespace tellurion
