// Inputs as the layers of a scene.
#pragma once

#include "engine/map_stack.h"
#include "scene/scene.h"

namespace tellurion {

bool isSceneInput(const InputSpec& spec);

// Without a name. `options` and the input's own prefixes are kept in its map, but for the opacity,
// which is the layer's.
[[nodiscard]] Result<scene::Layer> mapLayerOf(std::string_view input, const InputOptions& options);

// `options` and the input's prefixes supply what its maps leave out. Its maps on the web are
// hidden, with a warning, as a file's remote links are not followed.
[[nodiscard]] Result<scene::Scene> loadSceneInput(std::string_view input,
                                                  const InputOptions& options,
                                                  const WarningSink& warn);

struct SceneMaps {
  std::vector<MapToOpen> visible;  // From the bottom up, with their layers' opacity.
  std::vector<std::filesystem::path> hidden;
  std::vector<std::pair<scene::Id, Error>> malformed;  // Of the visible.
};
// `settings` are as in InputOptions, but an opacity among them is not applied.
SceneMaps mapsOf(const scene::Scene& scene, std::vector<std::string> settings = {});

}  // namespace tellurion
