// Scenes as readable JSON.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

inline constexpr std::string_view kSceneExtension = ".tellurion";

// Maps are named relative to `folder`, so that a scene can move together with them.
std::string sceneText(const Scene& scene, const std::filesystem::path& folder);
// `file` names it in errors, and its folder is where maps are looked for.
[[nodiscard]] Result<Scene> parseScene(std::string_view text, const std::filesystem::path& file);

[[nodiscard]] Result<> saveScene(const Scene& scene, const std::filesystem::path& file);
[[nodiscard]] Result<Scene> loadScene(const std::filesystem::path& file);

}  // namespace tellurion::scene
