// Texture files. Errors state the cause; the caller adds the file's name.
#pragma once

#include "assets/texture_mips.h"
#include "base/files.h"

namespace tellurion::assets {

// PNG, JPEG, WebP or DDS. A compressed DDS file that has its own mips stays as it is.
[[nodiscard]] Result<Texture> decodeTexture(ByteSpan file, const MapMeaning& meaning);

// The finest level alone.
[[nodiscard]] Result<Image> decodeMap(ByteSpan file);

}  // namespace tellurion::assets
