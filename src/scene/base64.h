#pragma once

#include <string>
#include <string_view>

#include "base/files.h"

namespace tellurion::scene {

std::string base64Of(ByteSpan bytes);

// Passes over whatever is not of the code.
Bytes bytesOfBase64(std::string_view code);

}  // namespace tellurion::scene
