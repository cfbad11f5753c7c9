// From inputs to the scene that holds them, and from a scene to the world under it.
#pragma once

#include <stop_token>

#include "base/progress.h"
#include "engine/world.h"
#include "scene/scene.h"

namespace tellurion {

// A layer for each input, the later on top. A scene gives its layers, and the first its settings. A
// file of an exchange format is imported, unless it has the prefix map:. The rest become map
// layers, which are not opened here.
[[nodiscard]] Result<scene::Scene> sceneOfInputs(std::span<const std::string> inputs,
                                                 const InputOptions& options,
                                                 const WarningSink& warn,
                                                 const ProgressSink& progress = {},
                                                 const std::stop_token& stop = {});

// Opens and stacks the visible maps. What `earlier` has open already is not read again.
[[nodiscard]] Result<World> worldOfScene(const scene::Scene& scene, const InputOptions& options,
                                         const WarningSink& warn, const World* earlier = nullptr);

// Whether worldOfScene would stack them alike.
bool haveSameMaps(const scene::Scene& a, const scene::Scene& b);

}  // namespace tellurion
