#pragma once

#include <string>
#include <vector>

#include "engine/world.h"

namespace tellurion {

// One of a scene's layers.
struct LayerSummary {
  std::string name;
  int depth = 0;  // In groups.
  bool visible = true, isMap = false;
  std::size_t items = 0;
};

struct InputReport {
  // "mixed" if its layers differ, "scene" for a scene, and "items" for a file that is only
  // imported.
  std::string_view kind;
  Bounds bounds;
  std::vector<InputSummary> layers;       // Of maps: at least one, unless there are `sceneLayers`.
  std::vector<LayerSummary> sceneLayers;  // From the bottom up.

  // In place of all those, of an input that only adds to the solar system.
  std::shared_ptr<const astro::Addition> addition;
  std::shared_ptr<const astro::SolarSystem> system;  // With it added.
};

[[nodiscard]] Result<InputReport> describeInput(const std::string& input, InputOptions options,
                                                const WarningSink& warn);

}  // namespace tellurion
