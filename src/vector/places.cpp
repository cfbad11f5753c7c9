#include "vector/places.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "geo/tiling.h"
#include "places/kinds.h"
#include "vector/map_tiles.h"

namespace tellurion {
namespace {

// In widths of the map, at the equator. Things of one name and kind that lie closer are one thing.
constexpr double kSamePoint = 50 / 40e6;
constexpr double kSameLineOrArea = 3000 / 40e6;

// In the tile's units.
glm::dvec2 anchorOf(const VectorTile& tile, const VectorTile::Feature& feature) {
  const std::span<const Slice> paths = feature.paths.of(tile.paths);
  const std::span<const Vertex> longest =
      std::ranges::max(paths, {}, &Slice::count).of(tile.vertices);
  if (feature.shape == Shape::kArea) {
    std::vector<Path> rings;
    for (const Slice path : paths) {
      const std::span<const Vertex> ring = path.of(tile.vertices);
      rings.emplace_back(ring.begin(), ring.end());
    }
    return insideOf(rings);
  }
  return (glm::dvec2(longest[longest.size() / 2]) + glm::dvec2(longest[(longest.size() - 1) / 2])) /
         2.0;
}

bool isOwnLayer(std::string_view name) {
  return name == kNamesLayer || name == kFeaturesLayer;
}

// Nothing if it has no name. The position is left out.
std::optional<Place> placeOf(const VectorTile& tile, const VectorTile::Layer& layer,
                             const VectorTile::Feature& feature) {
  Place place;
  std::string_view kind, detail;
  double population = 0, metresHigh = 0;
  for (const VectorTile::Tag tag : feature.tags.of(tile.tags)) {
    const std::string_view key = layer.keys[tag.key];
    const auto& [text, number] = layer.values[tag.value];
    if (key == "name") place.name = text;
    if (key == "kind" || key == "pmap:kind" || key == "class") kind = text;
    if (key == "kind_detail" || key == "pmap:kind_detail" || key == "subclass") detail = text;
    if (key == "population") population = number.value_or(numberIn(text).value_or(0));
    if (key == "ele" || key == "elevation")
      metresHigh = number.value_or(numberIn(text).value_or(0));
    if (isNameKey(key) && !text.empty() && std::ranges::count(place.otherNames, text) == 0) {
      place.otherNames.emplace_back(text);
    }
  }
  if (place.name.empty() && place.otherNames.empty()) return std::nullopt;
  if (place.name.empty()) place.name = place.otherNames.front();
  std::erase(place.otherNames, place.name);
  // Among Protomaps' points of interest, the detail is a cuisine or a sport.
  if (!detail.empty() && layer.name != "pois") kind = detail;
  if (layer.name == "aerodrome_label") kind = "aerodrome";
  if (layer.name == "transportation_name" || layer.name == "roads") {
    const std::optional<MapClass> way = Classifier(tile, layer).classOf(feature);
    if (!way || way->theme <= Theme::kMotorway) kind = "street";
  }
  place.kind = !kind.empty() ? kind : isOwnLayer(layer.name) ? "feature" : layer.name;
  place.importance = importanceOf(place.kind, population, metresHigh);
  return place;
}

class Gatherer {
 public:
  void add(const VectorTile& tile, const TileKey& key) {
    for (const VectorTile::Layer& layer : tile.layers) {
      for (const VectorTile::Feature& feature : layer.features) {
        std::optional<Place> place = placeOf(tile, layer, feature);
        if (!place) continue;
        const glm::dvec2 uv = anchorOf(tile, feature) / double{kTileUnits};
        // What lies in the margin is a neighbour's.
        if (uv != glm::clamp(uv, 0.0, 1.0) || !isNew(*place, feature.shape, key, uv)) continue;
        place->position = placeInTile(key, uv);
        places.push_back(std::move(*place));
      }
    }
  }

  std::vector<Place> places;

 private:
  bool isNew(const Place& place, Shape shape, const TileKey& key, glm::dvec2 uv) {
    const double side = std::ldexp(1.0, -static_cast<int>(key.level));
    const glm::dvec2 at = (glm::dvec2(key.x, key.y) + uv) * side;
    const double reach = shape == Shape::kPoints ? std::max(kSamePoint, side / 1024)
                                                 : std::max(kSameLineOrArea, 1.5 * side);
    // Those passed over count too, so that a long river's pieces chain into one.
    Sightings& seen = seen_[place.name + '\n' + place.kind];
    const bool known =
        std::any_of(seen.lower_bound(at.x - reach), seen.upper_bound(at.x + reach),
                    [&](const auto& other) { return std::abs(other.second - at.y) <= reach; });
    seen.emplace(at.x, at.y);
    return !known;
  }

  using Sightings = std::multimap<double, double>;  // From x to y.
  std::unordered_map<std::string, Sightings> seen_;
};

}  // namespace

std::vector<Place> placesIn(const TileStore& store, const WarningSink& warn,
                            const std::stop_token& stop) {
  Gatherer gatherer;
  const std::function<void(const TileKey&)> visit = [&](const TileKey& key) {
    if (stop.stop_requested() || !store.holdsAtOrBelow(key)) return;
    for (std::uint32_t quadrant = 0; quadrant < 4 && key.level < store.zooms().last; ++quadrant) {
      visit(key.child(quadrant));
    }
    if (!store.holds(key)) return;
    const Result<VectorTile> tile = readVectorTile(store, key);
    if (tile) {
      gatherer.add(*tile, key);
    } else if (warn) {
      warn(tile.error().message);
    }
  };
  visit({});
  std::ranges::stable_sort(gatherer.places, std::greater(), &Place::importance);
  return std::move(gatherer.places);
}

}  // namespace tellurion
