#pragma once

#include "tiles/layer.h"
#include "tiles/sea.h"

namespace tellurion {

struct BuiltInEarth {
  ElevationLayer elevation;
  ImageryLayer imagery;
  SeaMask sea;
  std::shared_ptr<const HeightField> heights;
};

// From the data folder. Reads no cells yet.
[[nodiscard]] Result<BuiltInEarth> openBuiltInEarth(const WarningSink& warn);

}  // namespace tellurion
