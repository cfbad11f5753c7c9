// Sorts the items on a sheet by their looks.
#pragma once

#include "engine/analysis/result_key.h"
#include "geo/bounds.h"
#include "scene/scene.h"

namespace tellurion {

struct LegendItems {
  enum class Form : std::uint8_t { kSymbol, kLine, kArea, kRing };
  struct Look {
    Form form;
    const scene::Item* item;  // The first that has it.
    std::string label;
  };

  std::vector<ResultKey> results;
  std::vector<std::string> credits;  // Of the results.
  std::vector<Look> looks;           // Symbols first.
};

// It points into the scene.
LegendItems legendItemsIn(const scene::Scene& scene, scene::Time time, const Bounds& area);

}  // namespace tellurion
