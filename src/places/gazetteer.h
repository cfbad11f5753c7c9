#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "geo/tile_key.h"
#include "places/place.h"

namespace tellurion {

struct PlaceQuery {
  std::string_view text;
  std::optional<LatLon> near;
  std::size_t limit = 10;
};

// Named places, indexed. Immutable, so any thread may ask.
class Gazetteer {
 public:
  virtual ~Gazetteer() = default;

  // The best first.
  virtual std::vector<Place> search(const PlaceQuery& query) const = 0;

  // For labels: the most important places in a tile, the first first. It takes microseconds.
  virtual std::vector<Place> prominentIn(const TileKey& tile, std::size_t limit) const = 0;
};

}  // namespace tellurion
