// How each class of feature looks at each level.
#pragma once

#include <cmath>

#include "vector/pen.h"
#include "vector/schema.h"
#include "vector/street_map.h"

namespace tellurion {

// One pass over some features. With no width it fills them; otherwise it outlines areas, follows
// lines and dots points.
struct Coat {
  Rgba colour{};
  Stroke stroke;
  int order = 0;  // Higher coats are painted later.
};

constexpr Rgba rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), alpha};
}

inline Rgba faded(Rgba colour, double opacity) {
  colour.a = static_cast<std::uint8_t>(std::lround(colour.a * glm::clamp(opacity, 0.0, 1.0)));
  return colour;
}

// The land beneath a street map.
Rgba groundOf(MapStyle style);

std::vector<Coat> coatsOf(MapClass kind, MapStyle style, std::uint32_t level);

}  // namespace tellurion
