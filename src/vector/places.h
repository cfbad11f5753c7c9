// The named things in vector tiles. Names are data: they are never drawn into tiles.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "tiles/tile_store.h"

namespace tellurion {

struct Place {
  std::string name;
  std::vector<std::string> otherNames;  // In other languages; each once.
  std::string kind;                     // As the data has it: "city", "peak", "cafe", "street".
  LatLon position;                      // Of a line, its middle; of an area, a place inside.
  double importance = 0;                // From 0 to 1: a shop has 0.1, a town 0.6, a country 1.

  bool operator==(const Place&) const = default;
};

// Reads every tile. Lists each thing once, where its deepest tile puts it, the most important
// first. A damaged tile is passed to `warn` and left out. After a stop the list is incomplete.
std::vector<Place> placesIn(const TileStore& store, const WarningSink& warn,
                            const std::stop_token& stop = {});

}  // namespace tellurion
