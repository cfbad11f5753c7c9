#pragma once

#include <filesystem>

namespace tellurion {

enum class UserFiles { kSettings, kState, kCache };

// Tellurion's folder for such files, by the XDG Base Directory Specification. It may not exist yet.
// Empty if the user has no home.
std::filesystem::path userDirectory(UserFiles files);

}  // namespace tellurion
