#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "geo/bounds.h"
#include "terrain/body.h"
#include "tiles/layer_stack.h"

namespace tellurion {

struct InputOptions {
  // These three supply what a file leaves out. They never override what it states.
  std::string crs;
  std::optional<double> metresPerVerticalUnit;
  std::optional<Datum> datum;

  bool builtInEarth = true;
};

struct InputSummary {
  std::string name;
  Bounds bounds;
};

// The user's inputs, opened and stacked. Cheap to copy, and safe to share between threads.
struct World {
  Body body;
  std::shared_ptr<const LayerStack> layers;
  std::vector<InputSummary> inputs;
};

// Each input is a path, with the optional prefixes of docs/command-line.md. `warn` is kept, and
// later hears of faults met while reading.
[[nodiscard]] Result<World> openWorld(std::span<const std::string> inputs,
                                      const InputOptions& options, const WarningSink& warn);

}  // namespace tellurion
