// Reading and writing a scene in either of its forms: a scene file or a bundle.
#pragma once

#include "scene/scene.h"

namespace tellurion {

// By its extension.
bool holdsScene(const std::filesystem::path& file);

[[nodiscard]] Result<scene::Scene> readSceneFile(const std::filesystem::path& file);

// A bundle gets the scene's maps too. A scene file gets a folder beside it, NAME-files, for
// whatever came in a bundle, so that it never refers to the cache.
[[nodiscard]] Result<> writeSceneFile(scene::Scene scene, const std::filesystem::path& file,
                                      const WarningSink& warn);

}  // namespace tellurion
