#pragma once

#include <unordered_map>

#include "places/gazetteer.h"
#include "render/caption.h"
#include "terrain/snapshot.h"

namespace tellurion {

// The names of the most important places in a view, remembered from frame to frame.
class PlaceNames {
 public:
  explicit PlaceNames(std::shared_ptr<const Gazetteer> places) : places_(std::move(places)) {}

  const SharedGazetteer& places() const { return places_; }

  std::vector<Caption> in(const Snapshot& snapshot, double pixelRatio);
  // The same for given squares of ground.
  std::vector<Caption> in(const std::vector<TileKey>& squares);

 private:
  std::shared_ptr<const Gazetteer> places_;
  std::unordered_map<TileKey, std::vector<Caption>> ofSquare_;
};

}  // namespace tellurion
