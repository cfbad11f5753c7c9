#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "base/result.h"

namespace tellurion {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

// Fails with kMissing if there is no such file.
[[nodiscard]] Result<Bytes> readFile(const std::filesystem::path& path);

// The file appears whole or not at all; after a failure an earlier one is untouched.
[[nodiscard]] Result<> writeFileAtomically(const std::filesystem::path& path, ByteSpan bytes);

}  // namespace tellurion
