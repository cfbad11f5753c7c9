#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "engine/opened_input.h"
#include "geo/bounds.h"
#include "scene/id.h"
#include "terrain/body.h"
#include "tiles/layer_stack.h"

namespace tellurion {

struct InputOptions {
  // These three supply what a file leaves out. They never override what it states.
  std::string crs;
  std::optional<double> metresPerVerticalUnit;
  std::optional<Datum> datum;

  std::string body;  // To stand on. By default that of the inputs, and else the Earth.
  bool builtInEarth = true;
  // Prefixes without their colon, such as "opacity=0.5", for every input that lacks its own.
  std::vector<std::string> settings;
  bool bulk = false;  // Every tile will be read, which some servers forbid.
  // Only heights will be read, so a plain GeoTIFF of them is opened without GDAL, which takes
  // longer to start than most viewsheds take.
  bool forAnalysis = false;
};

struct OpenedMap;
struct OtherWorlds;

// The user's inputs, opened and stacked. Cheap to copy, and safe to share between threads.
struct World {
  Body body;
  std::shared_ptr<const LayerStack> layers;
  std::vector<InputSummary> inputs;  // Those that lie on it.
  // The files that the layers read, sidecars included, and their folders of tiles.
  std::vector<std::filesystem::path> paths;
  std::vector<OpenedLayer> opened;  // In the order of `inputs`, without the built-in Earth.
  bool finestOnTop = true;          // Or else elevation too is stacked in that order.

  // The inputs that no layer reads: scenes, imported files and hidden maps.
  std::vector<std::filesystem::path> documents;
  std::vector<std::pair<scene::Id, Error>> unopened;   // By the layer of the scene.
  std::vector<std::shared_ptr<const OpenedMap>> maps;  // For a later world to reuse.

  // Null where no input adds to the built-in one: see systemOf.
  std::shared_ptr<const astro::SolarSystem> system;
  std::shared_ptr<OtherWorlds> others;  // What worldOn needs and keeps.
};

// Each input is a path, with the optional prefixes of docs/command-line.md. Of a scene it takes the
// visible maps, and then elevation too is stacked in the order given. `warn` is kept, and later
// hears of faults met while reading.
[[nodiscard]] Result<World> openWorld(std::span<const std::string> inputs,
                                      const InputOptions& options, const WarningSink& warn);

// The built-in bodies, with those that the inputs add and their kernels.
[[nodiscard]] Result<std::shared_ptr<const astro::SolarSystem>> systemOf(const World& world);

// The same inputs on another body: those that lie on it, over its built-in or procedural ground.
// It is made once, and any thread may ask for it.
[[nodiscard]] Result<World> worldOn(const World& world, std::string_view body);

// Whatever its letter case. An empty name is the Earth's.
[[nodiscard]] Result<Body> bodyNamed(const World& world, std::string_view name);

std::vector<InputSummary> inputsOnAllBodies(const World& world);

// For work on one body. It fails if some input lies on another, unless `options` have chosen.
[[nodiscard]] Result<> checkOneBody(const World& world, const InputOptions& options);

// Fails off the Earth. `what` begins the message.
[[nodiscard]] Result<> checkEarth(const World& world, std::string_view what);

// Turns the resolution of a source or a grid into true metres: see OtherGround.
constexpr double sizeAgainstEarth(const Ellipsoid& ellipsoid) {
  return ellipsoid.equatorialRadius / kWgs84.equatorialRadius;
}

// Elevation is stacked with the finest on top.
StackContents stackOf(std::span<const OpenedLayer> layers);

// Around the inputs. World-wide ones count only if all are.
Bounds boundsOf(std::span<const InputSummary> inputs);

// Whether writing to `path` would change one of the inputs, by whatever link it is reached.
[[nodiscard]] bool isInput(const World& world, const std::filesystem::path& path);

}  // namespace tellurion
