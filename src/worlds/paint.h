#pragma once

#include "worlds/recipe.h"
#include "worlds/strip.h"

namespace tellurion::worlds {

// A colour for loops that run in lanes, in sRGB from 0 to 255.
struct Paint {
  Paint() = default;
  constexpr Paint(float red, float green, float blue) : r(red), g(green), b(blue) {}
  explicit Paint(const Colour& colour) : Paint(colour.r, colour.g, colour.b) {}

  [[gnu::always_inline]] Paint operator*(float factor) const {
    return {r * factor, g * factor, b * factor};
  }

  // As the bytes of an opaque Rgba.
  [[gnu::always_inline]] std::uint32_t packed() const {
    const auto byte = [](float value) __attribute__((always_inline)) {
      return static_cast<std::uint32_t>(static_cast<int>(atMost(atLeast(value + 0.5F, 0), 255)));
    };
    static_assert(std::endian::native == std::endian::little);
    return byte(r) | byte(g) << 8 | byte(b) << 16 | 0xFF000000;
  }

  float r, g, b;
};

[[gnu::always_inline]] inline Paint mix(const Paint& from, const Paint& to, float share) {
  return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share)};
}

}  // namespace tellurion::worlds
