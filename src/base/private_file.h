#pragma once

#include <filesystem>
#include <string_view>

#include "base/result.h"

namespace tellurion {

// As writeFileAtomically, but only its owner can read it, from its first moment.
[[nodiscard]] Result<> writePrivately(const std::filesystem::path& path, std::string_view text);

}  // namespace tellurion
