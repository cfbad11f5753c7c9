// The example scenes. Some ship as files, and others as Lua scripts, in examples/, which make them
// on the user's machine.
#pragma once

#include <filesystem>

#include "base/result.h"

namespace tellurion {

// Gives its scene file. That of a script is in the user's cache. It is made there by `tellurion
// script`, whole or not at all, unless it has been made from the same scripts already.
[[nodiscard]] Result<std::filesystem::path> exampleScene(const std::string& name);

// Empty unless that is an example's file, which is not the user's to save over.
std::string exampleNameOf(const std::filesystem::path& file);

}  // namespace tellurion
