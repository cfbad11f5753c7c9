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
  bool literal = false;  // The text is a whole name, and nothing else.
};

// How well a text fits one of a place's names, from worst to best.
enum class NameFit : std::uint8_t {
  kGuess,  // Only if it has a typo.
  kStart,  // A word is unfinished.
  kWords,  // Whole words, but not all of them.
  kWhole,
};

struct PlaceMatch {
  Place place;
  NameFit fit = NameFit::kWhole;
  double score = 0;  // Of fit, importance and nearness. It compares across gazetteers.
};

// Named places, indexed. Immutable, so any thread may ask.
class Gazetteer {
 public:
  virtual ~Gazetteer() = default;

  // The best first. Guesses come last, and only if no whole name fits.
  virtual std::vector<PlaceMatch> search(const PlaceQuery& query) const = 0;

  // For labels: the most important places in a tile, the first first. It takes microseconds.
  virtual std::vector<Place> prominentIn(const TileKey& tile, std::size_t limit) const = 0;

  // What a map that shows its names must say.
  virtual std::vector<std::string> credits() const = 0;
};

using SharedGazetteer = std::shared_ptr<const Gazetteer>;

}  // namespace tellurion
