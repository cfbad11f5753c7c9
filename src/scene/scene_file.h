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
// Its paths are not made absolute.
[[nodiscard]] Result<Scene> loadSceneAsWritten(const std::filesystem::path& file);

// While it lasts, loadScene on this thread gives this scene for the name kName. So any job that
// takes a scene's file takes one from memory too.
class LentScene {
 public:
  static constexpr std::string_view kName = "(the script's scene).tellurion";

  explicit LentScene(std::shared_ptr<const Scene> scene);
  LentScene(const LentScene&) = delete;
  LentScene& operator=(const LentScene&) = delete;
  ~LentScene();

  static const Scene* named(const std::filesystem::path& file);  // Null if it is not one.

 private:
  std::shared_ptr<const Scene> scene_;
  const Scene* outer_;
};

}  // namespace tellurion::scene
