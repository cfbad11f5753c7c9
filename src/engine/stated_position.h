// A position as users state it: coordinates, or a place's name.
#pragma once

#include <string>
#include <variant>

#include "engine/place_search.h"

namespace tellurion {

// A name waits until the inputs are open, since they decide which place it means.
using StatedPosition = std::variant<LatLon, std::string>;

// Refuses at once what can only be faulty coordinates.
[[nodiscard]] Result<StatedPosition> parseStatedPosition(std::string_view text);

// Looks names up among the built-in places and those of a world's maps and packs, preferring places
// in and near its inputs. It reads nothing until it meets a name. For one thread.
class PositionFinder {
 public:
  // `world` may be null, and must outlast this. `warn` hears which place was taken, if that was not
  // plain.
  PositionFinder(const World* world, WarningSink warn) : world_(world), warn_(std::move(warn)) {}

  // Among these places alone.
  PositionFinder(SharedGazetteer places, WarningSink warn)
      : places_(std::move(places)), warn_(std::move(warn)) {}

  // A name must be given in whole words, without a typo. Otherwise the error, of the kind kUsage,
  // suggests some.
  [[nodiscard]] Result<FoundPlace> find(const StatedPosition& position);

 private:
  Result<> openPlaces();
  std::vector<PlaceMatch> candidatesFor(std::string_view name) const;

  const World* world_ = nullptr;
  SharedGazetteer places_;
  WarningSink warn_;
};

}  // namespace tellurion
