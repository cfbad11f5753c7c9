#pragma once

#include <QSettings>

#include "base/user_folders.h"

namespace tellurion::viewer {

// What the viewer remembers between runs. For a user with no home, that is nothing.
inline QSettings preferences() {
  const std::filesystem::path folder = userDirectory(UserFiles::kSettings);
  return {folder.empty() ? "" : (folder / "viewer.ini").c_str(), QSettings::IniFormat};
}

}  // namespace tellurion::viewer
