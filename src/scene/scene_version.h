#pragma once

#include <filesystem>

#include "base/result.h"

namespace tellurion::scene {

// Fails only if `file` is a scene in a newer format. saveScene asks this itself.
[[nodiscard]] Result<> refuseNewerScene(const std::filesystem::path& file);

}  // namespace tellurion::scene
