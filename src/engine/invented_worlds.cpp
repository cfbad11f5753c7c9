#include "engine/invented_worlds.h"

#include <algorithm>

#include "astro/solar_system.h"
#include "engine/map_stack.h"
#include "engine/openers/opener.h"
#include "worlds/procedural_ground.h"
#include "worlds/star_system.h"

namespace tellurion {
namespace {

const astro::CelestialBody* bodyIn(const OpenedMap& map, std::string_view name) {
  if (!map.input.addition) return nullptr;
  const auto& bodies = map.input.addition->bodies;
  const auto found = std::ranges::find(bodies, name, &astro::CelestialBody::name);
  return found == bodies.end() ? nullptr : &*found;
}

Result<OpenedInput> openInvented(const InputSpec& spec, const OpenContext& /*context*/) {
  return inventedBodies(spec).map(
      [](auto addition) { return OpenedInput{.addition = std::move(addition)}; });
}

}  // namespace

const Opener kInventedOpener{isInvented, openInvented};

Result<std::shared_ptr<const astro::Addition>> inventedBodies(const InputSpec& spec) {
  const worlds::PlanetWishes wishes{worlds::kindNamed(spec.planetKind), spec.planetMetres,
                                    spec.seaCover};
  std::string source;
  if (wishes.kind) source += fmt::format("kind={}:", spec.planetKind);
  if (wishes.radiusMetres) source += fmt::format("radius={}:", *wishes.radiusMetres);
  if (wishes.seaCover) source += fmt::format("sea={}:", *wishes.seaCover);
  const std::uint64_t seed = worlds::seedOf(spec.path);
  if (spec.form == InputForm::kPlanet) {
    if (wishes.kind == worlds::WorldKind::kGas && wishes.seaCover) {
      return fail(ErrorKind::kUsage, "planet:{}: a gas giant has no sea. Leave out sea=.",
                  spec.path);
    }
    return std::make_shared<const astro::Addition>(
        astro::Addition{source + "planet:" + spec.path, worlds::inventPlanet(seed, wishes)});
  }
  if (!source.empty()) {
    return fail(ErrorKind::kUsage,
                "system:{}: kind=, radius= and sea= are for one planet. Leave them out, or write "
                "planet: for system:.",
                spec.path);
  }
  return std::make_shared<const astro::Addition>(
      astro::Addition{"system:" + spec.path, worlds::inventSystem(seed)});
}

std::shared_ptr<const astro::Addition> inventedBodiesOf(const StoreMetadata& metadata) {
  const auto input = metadata.find(kInventedBy);
  if (input == metadata.end()) return nullptr;
  const auto spec = parseInput(input->second);
  return spec && isInvented(*spec) ? inventedBodies(*spec).value_or(nullptr) : nullptr;
}

std::string inventorOf(const World& world) {
  for (const auto& map : world.maps) {
    if (bodyIn(*map, world.body.name) == nullptr) continue;
    const std::string& source = map->input.addition->source;
    if (parseInput(source).map(isInvented).value_or(false)) return source;
  }
  return {};
}

std::string_view inventedHome(const World& world) {
  for (const auto& map : world.maps) {
    if (isInvented(map->specs[0])) return worlds::mostEarthLike(map->input.addition->bodies).name;
  }
  return {};
}

bool hasProceduralGround(const World& world) {
  const auto body = world.system && !world.body.isEarth()
                        ? world.system->find(world.body.name).value_or(nullptr)
                        : nullptr;
  return body != nullptr && body->seed && body->solid;
}

std::vector<OpenedLayer> inventedLayers(const World& world) {
  for (const auto& map : world.maps) {
    const astro::CelestialBody* body = bodyIn(*map, world.body.name);
    if (!isInvented(map->specs[0]) || body == nullptr || !body->seed) continue;
    const worlds::ProceduralGround ground = worlds::groundOf(*body);
    const auto summaryOf = [&](TileKind kind, double resolution) {
      return InputSummary{.name = body->name,
                          .kind = nameOf(kind),
                          .resolutionMetres = resolution * sizeAgainstEarth(body->ellipsoid),
                          .format = "Procedural",
                          .body = body->name};
    };
    std::vector<OpenedLayer> layers;
    // The prefixes elevation: and imagery: choose between them.
    if (ground.elevation && map->specs[0].kind != TileKind::kImagery) {
      layers.push_back(
          {.summary = summaryOf(TileKind::kElevation, ground.elevation->resolutionMetres()),
           .elevation = ground.elevation});
    }
    if (map->specs[0].kind != TileKind::kElevation) {
      layers.push_back(
          {.summary = summaryOf(TileKind::kImagery, ground.imagery->resolutionMetres()),
           .imagery = ground.imagery});
    }
    return layers;
  }
  return {};
}

}  // namespace tellurion
