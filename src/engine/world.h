#pragma once

#include <filesystem>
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

enum class LayerKind { kElevation, kImagery };

// One layer of an input.
struct InputSummary {
  std::string name;
  Bounds bounds;
  LayerKind kind = LayerKind::kElevation;
  double resolutionMetres = 0;
  std::string format;
  std::string crs;
  std::string credit;
  // Of a raster.
  int width = 0, height = 0;
  int files = 0;
};

// The user's inputs, opened and stacked. Cheap to copy, and safe to share between threads.
struct World {
  Body body;
  std::shared_ptr<const LayerStack> layers;
  std::vector<InputSummary> inputs;
  // The files that the layers read, sidecars included, and their folders of tiles.
  std::vector<std::filesystem::path> paths;
};

// Each input is a path, with the optional prefixes of docs/command-line.md. `warn` is kept, and
// later hears of faults met while reading.
[[nodiscard]] Result<World> openWorld(std::span<const std::string> inputs,
                                      const InputOptions& options, const WarningSink& warn);

// Whether writing to `path` would change one of the inputs, by whatever link it is reached.
[[nodiscard]] bool isInput(const World& world, const std::filesystem::path& path);

}  // namespace tellurion
