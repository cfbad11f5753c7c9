#pragma once

#include <filesystem>
#include <vector>

#include "base/result.h"

namespace tellurion {

struct World;

// To be asked before the work: refuses an input, another extension and a missing folder. `what` is
// as in "a profile".
[[nodiscard]] Result<> checkOutputPath(const World& world, const std::filesystem::path& path,
                                       std::string_view what,
                                       const std::vector<std::string_view>& extensions);

}  // namespace tellurion
