#pragma once

#include <optional>

#include "vector/feature_set.h"

namespace tellurion {

// Sorts OpenStreetMap's objects into the layers of the Protomaps schema.
class OsmMap {
 public:
  // Without a box from the extract's header, it is the one around all that is kept.
  explicit OsmMap(std::optional<Envelope> box) : box_(box) {}

  void add(Shape shape, std::vector<Path> paths, std::span<const TextTag> all);

  // Empty if nothing was worth drawing or naming.
  FeatureSet finish() &&;

 private:
  std::optional<Envelope> box_;
  Envelope seen_;
  FeatureSet features_;
  std::vector<Path> coasts_;
};

}  // namespace tellurion
