#include "engine/world.h"

#include <algorithm>

#include "engine/scene_inputs.h"
#include "io/exchange/exchange.h"
#include "io/vectors.h"

namespace tellurion {

namespace fs = std::filesystem;

Result<World> openWorld(std::span<const std::string> inputs, const InputOptions& options,
                        const WarningSink& warn) {
  std::vector<MapToOpen> maps;
  std::vector<fs::path> documents;
  InputOptions chosen = options;
  for (const std::string& input : inputs) {
    auto spec = parseInput(input, options);
    if (!spec) return failure(spec);
    if (!isSceneInput(*spec)) {
      maps.push_back({std::move(*spec), {}, options.body});
      continue;
    }
    const auto inScene = loadSceneInput(input, options, warn).map([&](const scene::Scene& loaded) {
      if (chosen.body.empty() && loaded.settings.home.name != kEarth)
        chosen.body = loaded.settings.home.name;
      return mapsOf(loaded);
    });
    if (!inScene) return failure(inScene);
    if (!inScene->malformed.empty()) return tl::unexpected(inScene->malformed.front().second);
    maps.insert(maps.end(), inScene->visible.begin(), inScene->visible.end());
    documents.insert(documents.end(), inScene->hidden.begin(), inScene->hidden.end());
    documents.emplace_back(spec->path);
  }
  auto world = stackMaps(maps, chosen, {.finestOnTop = documents.empty()}, warn);
  if (world) world->documents = std::move(documents);
  for (const std::string& input : inputs) {
    if (world || !world.error().message.starts_with(input + ":") || !isImportable(input) ||
        holdsVectors(input) || world.error().kind == ErrorKind::kMissing)
      continue;
    return fail(ErrorKind::kInvalid,
                "{}: it holds items, and a map is needed here. Leave it out, or convert it to "
                "GeoJSON. A grid of heights needs the prefix elevation:.",
                input);
  }
  return world;
}

Bounds boundsOf(std::span<const InputSummary> inputs) {
  std::optional<Bounds> regional;
  std::optional<Bounds> worldWide;
  for (const InputSummary& input : inputs) {
    const Bounds& box = input.bounds;
    auto& all = box.east - box.west > 350 && box.north - box.south > 100 ? worldWide : regional;
    all = united(all.value_or(box), box);
  }
  return regional.value_or(worldWide.value_or(Bounds{}));
}

bool isInput(const World& world, const fs::path& path) {
  std::error_code ignored;
  // A link inside a folder of tiles is an input, and so is what a link elsewhere leads to.
  const fs::path absolute = fs::absolute(path, ignored);
  for (fs::path part : {fs::weakly_canonical(absolute, ignored),
                        fs::weakly_canonical(absolute.parent_path(), ignored)}) {
    for (; part.has_relative_path(); part = part.parent_path()) {
      const auto isPart = [&](const fs::path& in) { return fs::equivalent(in, part, ignored); };
      if (std::ranges::any_of(world.paths, isPart) || std::ranges::any_of(world.documents, isPart))
        return true;
    }
  }
  return false;
}

}  // namespace tellurion
