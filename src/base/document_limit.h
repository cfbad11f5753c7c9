#pragma once

#include <filesystem>

#include "base/result.h"

namespace tellurion {

// Of a file that is read whole.
inline constexpr std::uint64_t kMaxDocumentBytes = std::uint64_t{2} << 30;

[[nodiscard]] inline Result<> refuseOversized(const std::filesystem::path& file) {
  std::error_code unsized;
  if (std::filesystem::file_size(file, unsized) <= kMaxDocumentBytes || unsized) return {};
  return fail(ErrorKind::kInvalid, "{}: it is past the limit of 2 GiB. Split or simplify it.",
              file.string());
}

}  // namespace tellurion
