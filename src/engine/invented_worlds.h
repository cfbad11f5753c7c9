// The inputs planet:SEED and system:SEED.
#pragma once

#include "engine/input_spec.h"
#include "engine/world.h"
#include "tiles/tile_store.h"

namespace tellurion {

// Its path is then a seed, and names no file.
constexpr bool isInvented(const InputSpec& spec) {
  return spec.form == InputForm::kPlanet || spec.form == InputForm::kSystem;
}

// The key in a pack's metadata of the input that invents the body that a layer lies on.
inline constexpr const char* kInventedBy = "invented_by";

// Its `source` is an input that gives the same bodies again.
[[nodiscard]] Result<std::shared_ptr<const astro::Addition>> inventedBodies(const InputSpec& spec);

// Those of the input under kInventedBy. Null if there is no such input.
std::shared_ptr<const astro::Addition> inventedBodiesOf(const StoreMetadata& metadata);

// The input that has invented the world's body. Empty if none has.
std::string inventorOf(const World& world);

// The most Earth-like planet of the first such input. Empty if there is none.
std::string_view inventedHome(const World& world);

// Whether the world's body has a seed, and so has ground without any input.
bool hasProceduralGround(const World& world);

// That ground as layers, if an input of the form planet: or system: has invented it.
std::vector<OpenedLayer> inventedLayers(const World& world);

}  // namespace tellurion
