// The textures that decode workers make from tiles.
#pragma once

#include <array>
#include <memory>

#include "terrain/height_tile.h"

namespace tellurion {

// 264, 132, 66, 33, 16 and 8 texels a side.
inline constexpr int kMipLevels = 6;
using MipChain = std::array<std::shared_ptr<const Image>, kMipLevels>;

// Averaged in linear light.
MipChain colourMips(std::shared_ptr<const Image> colours);

// What hillshading needs, from heights at their true scale. Red, green and blue hold the ground's
// normal minus the ellipsoid's, in ECEF, as 128 + 127 × value: flat ground is exact, and one light
// direction serves every face, poles included. Alpha is 255 where the ground is unknown.
MipChain reliefMips(const TileKey& key, const ElevationTile& tile, const Ellipsoid& ellipsoid);

}  // namespace tellurion
