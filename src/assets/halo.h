// Keeps symbols and text legible on any ground.
#pragma once

#include "tiles/raster.h"

namespace tellurion {

// Grows `coverage` by `radius` pixels, with a smooth edge. It needs that much empty margin.
Raster<std::uint8_t> haloOf(const Raster<std::uint8_t>& coverage, double radius);

inline Rgba thinned(Rgba colour, std::uint8_t coverage) {
  colour.a = static_cast<std::uint8_t>((colour.a * coverage + 127) / 255);
  return colour;
}

// Mixes sRGB values as they are, which is what icons and fonts are designed for.
inline Rgba over(Rgba top, Rgba bottom) {
  if (top.a == 0) return bottom;
  if (top.a == 255 || bottom.a == 0) return top;
  const int upper = top.a * 255, lower = bottom.a * (255 - top.a), both = upper + lower;
  const auto mix = [&](int a, int b) {
    return static_cast<std::uint8_t>((a * upper + b * lower + both / 2) / both);
  };
  return {mix(top.r, bottom.r), mix(top.g, bottom.g), mix(top.b, bottom.b),
          static_cast<std::uint8_t>((both + 127) / 255)};
}

}  // namespace tellurion
