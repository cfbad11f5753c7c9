// What a file's first bytes tell.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tellurion {

// Up to that many bytes. Empty unless it is a regular file that can be read.
std::string startOfFile(const std::filesystem::path& file, std::size_t bytes);

// As Notepad's "Unicode" and PowerShell's ">" save text.
inline bool isUtf16(std::string_view start) {
  return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
}

// For the formats that are read as bytes, where such a file would only seem damaged or empty.
[[nodiscard]] Result<> refuseUtf16(const std::filesystem::path& file);

}  // namespace tellurion
