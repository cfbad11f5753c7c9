#include "base/user_folders.h"

#include <array>
#include <cstdlib>

namespace tellurion {

std::filesystem::path userDirectory(UserFiles files) {
  constexpr std::array<std::pair<const char*, const char*>, 3> kFolders{
      {{"XDG_CONFIG_HOME", ".config"},
       {"XDG_STATE_HOME", ".local/state"},
       {"XDG_CACHE_HOME", ".cache"}}};
  const auto folderIn = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  const auto [variable, inHome] = kFolders.at(static_cast<std::size_t>(files));
  if (const auto chosen = folderIn(variable); chosen.is_absolute()) return chosen / "tellurion";
  const auto home = folderIn("HOME");
  return home.empty() ? home : home / inHome / "tellurion";
}

}  // namespace tellurion
