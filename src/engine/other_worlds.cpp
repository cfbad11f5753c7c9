// The part of world.h and map_stack.h that sorts what is open by the body that it lies on.
#include <map>
#include <mutex>

#include "astro/solar_system.h"
#include "base/text.h"
#include "engine/invented_worlds.h"
#include "engine/map_stack.h"

namespace tellurion {

struct OtherWorlds {
  std::vector<OpenedLayer> layers;  // On every body.
  bool builtIn = true;
  WarningSink warn;
  std::mutex mutex;
  // Their own `others` is null, or they would never be freed.
  std::map<std::string, World, std::less<>> made;
};

namespace {

// The Earth needs no solar system, which takes a while to read.
bool namesEarth(std::string_view name) {
  return name.empty() || lowerCase(name) == "earth";
}

Result<World> standOn(World world, const Body& body, OtherWorlds& others) {
  world.body = body;
  world.others = nullptr;
  world.inputs.clear();
  world.opened.clear();
  for (const OpenedLayer& layer : others.layers) {
    if (layer.summary.body != (body.isEarth() ? "" : body.name)) continue;
    world.inputs.push_back(layer.summary);
    world.opened.push_back(layer);
  }
  return restacked(std::move(world), others.builtIn, others.warn);
}

// An input that is one solid body and no map is there to be looked at.
std::string_view onlyAddedBody(const World& world) {
  std::vector<std::string_view> names;
  for (const auto& map : world.maps) {
    if (!map->input.addition) continue;
    for (const astro::CelestialBody& body : map->input.addition->bodies) {
      if (body.solid) names.push_back(body.name);
    }
  }
  return names.size() == 1 ? names[0] : "";
}

}  // namespace

Result<std::shared_ptr<const astro::SolarSystem>> systemOf(const World& world) {
  if (world.system) return world.system;
  return astro::SolarSystem::builtIn();
}

Result<Body> bodyNamed(const World& world, std::string_view name) {
  if (namesEarth(name))
    return Geoid::egm96().map([](Geoid sea) { return Body{kWgs84, std::move(sea)}; });
  return systemOf(world).and_then([&](const auto& system) {
    return system->find(name).map([](const astro::CelestialBody* found) {
      return Body{found->ellipsoid, {}, found->name};
    });
  });
}

Result<World> sortedByBody(World world, std::string_view body, bool builtIn,
                           const WarningSink& warn) {
  world.others = std::make_shared<OtherWorlds>();
  OtherWorlds& others = *world.others;
  others.builtIn = builtIn;
  others.warn = warn;
  others.layers = std::exchange(world.opened, {});
  for (OpenedLayer& layer : others.layers) {
    InputSummary& summary = layer.summary;
    const auto found = bodyNamed(world, summary.body);
    if (!found) return fail(found.error().kind, "{}: {}", summary.name, found.error().message);
    summary.body = found->isEarth() ? "" : found->name;
    summary.resolutionMetres *= sizeAgainstEarth(found->ellipsoid);
  }
  if (body.empty() && others.layers.empty()) body = inventedHome(world);
  if (body.empty() && others.layers.empty()) body = onlyAddedBody(world);
  if (body.empty() && !others.layers.empty()) body = others.layers[0].summary.body;
  return worldOn(world, body);
}

Result<World> worldOn(const World& world, std::string_view body) {
  const auto found = bodyNamed(world, body);
  if (!found) return failure(found);
  if (world.layers && found->name == world.body.name) return world;
  // A world that a program has put together itself has nothing on other bodies.
  const auto others = world.others ? world.others : std::make_shared<OtherWorlds>();
  const std::lock_guard lock(others->mutex);
  auto kept = others->made.find(found->name);
  if (kept == others->made.end()) {
    auto made = standOn(world, *found, *others);
    if (!made) return made;
    kept = others->made.emplace(found->name, std::move(*made)).first;
  }
  World moved = world;
  moved.body = kept->second.body;
  moved.layers = kept->second.layers;
  moved.inputs = kept->second.inputs;
  moved.opened = kept->second.opened;
  return moved;
}

std::vector<InputSummary> inputsOnAllBodies(const World& world) {
  if (!world.others) return world.inputs;
  std::vector<InputSummary> inputs;
  inputs.reserve(world.others->layers.size());
  for (const OpenedLayer& layer : world.others->layers) inputs.push_back(layer.summary);
  return inputs;
}

Result<> checkOneBody(const World& world, const InputOptions& options) {
  if (!options.body.empty()) return {};
  for (const InputSummary& input : inputsOnAllBodies(world)) {
    const std::string_view body = input.body.empty() ? kEarth : input.body;
    if (body == world.body.name) continue;
    return fail(ErrorKind::kUsage,
                "{}: it lies on {}, and this is being done on {}. Choose one with --body, or "
                "leave the other's inputs out.",
                input.name, body, world.body.name);
  }
  return {};
}

Result<> checkEarth(const World& world, std::string_view what) {
  if (world.body.isEarth()) return {};
  return fail(ErrorKind::kUsage, "{} is only for the Earth, and this is {}.", what,
              world.body.name);
}

}  // namespace tellurion
