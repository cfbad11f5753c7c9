// The blocks of 4 by 4 texels of BC1 to BC7, as the Khronos Data Format Specification has them.
#pragma once

#include <array>

#include "assets/model.h"

namespace tellurion::assets {

using TexelBlock = std::array<Rgba, 16>;

inline std::size_t bytesOfBlock(Texture::Format format) {
  return format == Texture::Format::kBc1 || format == Texture::Format::kBc4 ? 8 : 16;
}

// BC4 is grey. BC6 holds light, which is clipped at white and encoded as sRGB.
TexelBlock decodeBlock(Texture::Format format, bool isSigned, const std::uint8_t* bytes);

}  // namespace tellurion::assets
