#include "places/nearby_towns.h"

#include <glm/geometric.hpp>

#include <unordered_map>

#include "geo/ellipsoid.h"
#include "geo/tiling.h"
#include "places/kinds.h"
#include "places/place_index.h"
#include "places/search_key.h"

namespace tellurion {
namespace {

constexpr double kNearMetres = 20'000;
constexpr std::uint32_t kLevel = 10;  // Tiles are 20 km wide at 60° of latitude.
constexpr std::size_t kTownsPerTile = 96;

struct Town {
  Place place;
  std::string key;
  Ecef point;
  double radius;
};

// Those in the tile and the eight around it.
std::vector<Town> townsAround(const TileKey& tile, const Gazetteer& gazetteer) {
  std::vector<Town> towns;
  for (const TileKey& row : {neighbour(tile, Side::kTop), tile, neighbour(tile, Side::kBottom)}) {
    for (const TileKey& key : {neighbour(row, Side::kLeft), row, neighbour(row, Side::kRight)}) {
      for (const Place& place : gazetteer.prominentIn(key, kTownsPerTile)) {
        if (!isSettlement(place.kind) || place.kind == "suburb") continue;
        towns.push_back(
            {place, keyOf(place.name), kWgs84.toEcef({place.position}), sizeMetresOf(place) / 2});
      }
    }
  }
  return towns;
}

std::string regionAmong(const std::vector<Town>& towns, const Place& place) {
  const Ecef point = kWgs84.toEcef({place.position});
  const std::string key = isSettlement(place.kind) ? keyOf(place.name) : "";
  const Town* nearest = nullptr;
  double least = kNearMetres;
  for (const Town& town : towns) {
    if (town.key == key && couldBeOnePlace(town.place, place)) return town.place.region;
    if (const double metres = glm::distance(point, town.point) - town.radius; metres < least) {
      least = metres;
      nearest = &town;
    }
  }
  if (nearest == nullptr) return {};
  const Place& town = nearest->place;
  return fmt::format("{}{}{}{}", kNearMark, town.name, town.region.empty() ? "" : ", ",
                     town.region);
}

}  // namespace

void nameNearbyTowns(std::span<Place> places, const Gazetteer& towns, const std::stop_token& stop) {
  std::unordered_map<TileKey, std::vector<Place*>> byTile;
  for (Place& place : places) {
    if (place.region.empty() && sizeMetresOf(place) < 2 * kNearMetres) {
      byTile[tileAt(place.position, kLevel)].push_back(&place);
    }
  }
  for (const auto& [tile, inTile] : byTile) {
    if (stop.stop_requested()) return;
    const std::vector<Town> around = townsAround(tile, towns);
    for (Place* place : inTile) place->region = regionAmong(around, *place);
  }
}

}  // namespace tellurion
