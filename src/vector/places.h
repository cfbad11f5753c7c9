// The named things in vector tiles. Names are data: they are never drawn into tiles.
#pragma once

#include <stop_token>
#include <vector>

#include "places/place.h"
#include "tiles/tile_store.h"

namespace tellurion {

// Reads every tile. Lists each thing once, where its deepest tile puts it, the most important
// first. A damaged tile is passed to `warn` and left out. After a stop the list is incomplete.
std::vector<Place> placesIn(const TileStore& store, const WarningSink& warn,
                            const std::stop_token& stop = {});

}  // namespace tellurion
