// Spreads values from the texels where they are known into the gaps, one level of the tile pyramid
// at a time. Each level starts from its parent's result and relaxes a few texels far, so the whole
// approaches the smoothest surface through the rim (cascadic multigrid). Every result is a weighted
// mean of known values and zero, so nothing overshoots.
#pragma once

#include <glm/vec2.hpp>

#include <cstdint>

#include "tiles/raster.h"

namespace tellurion {

// Tiles are filled with this margin. What lies beyond it has no effect on their borders, nor on
// the part of them that their children use: that is why neighbours agree.
inline constexpr int kFillMargin = 16;

// How many texels of the first level the values reach, at most, once all levels have relaxed.
inline constexpr int kFillReach = 14;

// Rasters are over tileArea(kFillMargin).
using Field = Raster<glm::vec2>;
using KnownMask = Raster<std::uint8_t>;

// At the first level: values fade to zero with the distance from known ones.
void fillFirstLevel(Field& field, const KnownMask& known);

// At the levels below it.
void fillFromParent(Field& field, const KnownMask& known, const Field& parent,
                    std::uint32_t quadrant);

}  // namespace tellurion
