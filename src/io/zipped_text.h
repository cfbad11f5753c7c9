#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tellurion {

using LineVisitor = std::function<bool(std::string_view line)>;

// Streams the lines of one entry of a zip, for as long as `visit` returns true. Damage fails with
// kCorrupt, and states only the cause. A wrong checksum shows after the last line.
[[nodiscard]] Result<> forEachZippedLine(const std::filesystem::path& zip, const std::string& entry,
                                         const LineVisitor& visit);

}  // namespace tellurion
