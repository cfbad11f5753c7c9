// Which ground is sea floor.
#pragma once

#include <array>
#include <memory>

#include "tiles/tile_source.h"

namespace tellurion {

// The values of the sea mask. Between cells they are interpolated.
inline constexpr float kInland = 0;
inline constexpr float kCoast = 1;  // Land within 10′ of the sea.
inline constexpr float kShore = 2;  // Land within 1′, which is as well as the coastline is known.
inline constexpr float kOpenSea = 3;

// Cells wider than this smear the depths beside a steep coast over the land.
inline constexpr double kCoarseCellMetres = 1000;

// Zero, give or take the rounding of a file's scale and offset.
inline constexpr float kSeaLevelTolerance = 1e-3F;

constexpr bool isSea(float mask, float height, bool coarse) {
  constexpr float kLowestPolder = -10;
  return (height <= kSeaLevelTolerance && mask > kShore - 0.5F) ||
         (coarse && height < kLowestPolder && mask > kCoast - 0.5F);
}

// The sea's colour over a floor at this height, in sRGB from 0 to 255. The built-in imagery's
// oceans are painted with it too.
std::array<float, 3> seaColour(float height);

class SeaMask {
 public:
  explicit SeaMask(std::shared_ptr<const Grid<float>> grid);

  // Over tileArea(kTileBorder).
  Raster<float> read(const TileKey& key) const;
  Result<float> at(LatLon place) const;

 private:
  std::shared_ptr<const Grid<float>> grid_;
  std::shared_ptr<const TileSource<float>> tiles_;
};

}  // namespace tellurion
