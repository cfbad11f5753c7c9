// What openWorld and worldOfScene share.
#pragma once

#include "engine/input_spec.h"
#include "engine/world.h"

namespace tellurion {

struct MapToOpen {
  InputSpec spec;
  scene::Id layer;   // If it is one of a scene's.
  std::string body;  // That it lies on, if neither a prefix nor the file says.
};

// One input, or rasters that were opened together, before their opacity is applied.
struct OpenedMap {
  std::vector<InputSpec> specs;
  OpenedInput input;
};

struct Stacking {
  bool finestOnTop = true;     // Or else elevation is stacked in the order given.
  bool skipsFailures = false;  // They are listed in World::unopened.
  const World* earlier = nullptr;
};

// Whether their elevation is stacked alike in their order and by its resolution.
bool hasFinestOnTop(std::span<const OpenedLayer> layers);

// Of `options` it takes only `body`, `builtInEarth` and `bulk`: the rest are in the specs.
[[nodiscard]] Result<World> stackMaps(std::span<const MapToOpen> maps, const InputOptions& options,
                                      const Stacking& stacking, const WarningSink& warn);

// Keeps all that `world` has opened for worldOn, and stands on `body`, or else on the first
// layer's.
[[nodiscard]] Result<World> sortedByBody(World world, std::string_view body, bool builtIn,
                                         const WarningSink& warn);

// With its layers made anew from what it has open, and `lowest`, if given, under all its imagery.
[[nodiscard]] Result<World> restacked(World world, bool builtInEarth, const WarningSink& warn,
                                      const ImageryLayer* lowest = nullptr);

}  // namespace tellurion
