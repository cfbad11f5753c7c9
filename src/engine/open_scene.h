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

// Whether sceneOfInputs would import it.
bool isImported(std::string_view input);

// Opens and stacks the visible maps, elevation too in their order. One that fails is left out, and
// listed in World::unopened. What `earlier` has open already is not read again. Of `options` it
// takes `builtInEarth`, `bulk`, and `settings` other than opacity: the rest are in the maps'
// prefixes.
[[nodiscard]] Result<World> worldOfScene(const scene::Scene& scene, const InputOptions& options,
                                         const WarningSink& warn, const World* earlier = nullptr);

// Whether worldOfScene would stack them alike.
bool haveSameMaps(const scene::Scene& a, const scene::Scene& b);

// The resolution of a map that has heights and nothing else. It is opened, unless `opened` has it.
std::optional<double> elevationMetresOf(const scene::Layer& layer, const World& opened);

struct OpenedScene {
  scene::Scene scene;
  World world;
};

// For editing, a scene file opens even if some of its maps do not.
enum class Purpose : std::uint8_t { kDrawing, kEditing };

// Both steps. Without a scene file among the inputs the finest elevation is on top, and for editing
// the layers are put in that order.
[[nodiscard]] Result<OpenedScene> openScene(std::span<const std::string> inputs,
                                            const InputOptions& options, Purpose purpose,
                                            const WarningSink& warn);

}  // namespace tellurion
