// The scenes that ship as Lua scripts, in examples/, and are made on the user's machine.
#pragma once

#include <filesystem>

#include "base/result.h"

namespace tellurion {

// Gives its scene file, in the user's cache. It is made there by `tellurion script`, whole or not
// at all, unless it has been made from the same scripts already.
[[nodiscard]] Result<std::filesystem::path> exampleScene(const std::string& name);

}  // namespace tellurion
