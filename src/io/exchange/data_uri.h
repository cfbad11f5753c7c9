// Files inside a document, by RFC 2397.
#pragma once

#include <optional>

#include "base/files.h"

namespace tellurion {

std::optional<Bytes> bytesOfDataUri(std::string_view uri);
std::string dataUriOf(ByteSpan picture);

// "png", "jpeg", "webp" or "svg", by how a picture file starts.
std::string_view pictureTypeOf(ByteSpan picture);

std::string percentDecoded(std::string_view text);

}  // namespace tellurion
