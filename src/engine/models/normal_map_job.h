#pragma once

#include <filesystem>
#include <optional>

#include "base/result.h"

namespace tellurion {

// Writes a PNG. `relief` is how far white stands above black, in texels.
[[nodiscard]] Result<> writeNormalMap(const std::filesystem::path& heights,
                                      const std::filesystem::path& output,
                                      std::optional<double> relief, bool repeats);

}  // namespace tellurion
