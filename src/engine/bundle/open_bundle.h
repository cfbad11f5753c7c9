#pragma once

#include "scene/scene.h"

namespace tellurion {

// The bundle is not trusted. Every path in the scene that this returns, and every one in its
// models, leads to a file that was unpacked from it, or to none.
[[nodiscard]] Result<scene::Scene> openBundle(const std::filesystem::path& file);

// Fails only if `file` is a bundle in a newer format.
[[nodiscard]] Result<> refuseNewerBundle(const std::filesystem::path& file);

}  // namespace tellurion
