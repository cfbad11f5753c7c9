// Averages of heights and of colours that leave out what is unknown.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "tiles/srgb.h"
#include "tiles/tile_source.h"

namespace tellurion {

// One SIMD register. Blends hold a value times its weight, and in lane 3 the weight: heights in
// lane 0, colours in linear light in lanes 0 to 2.
using Float4 = float __attribute__((vector_size(16)));

template <class Pixel>
inline constexpr bool kIsHeight = std::is_same_v<Pixel, float>;

template <class Pixel>
inline constexpr Pixel kOutsidePixel{};
template <>
inline constexpr float kOutsidePixel<float> = kOutsideHeight;

inline bool isKnown(float height) {
  return std::abs(height) < kOutsideHeight;
}
inline bool isKnown(Rgba colour) {
  return colour.a > 0;
}

// Whether nothing beneath would show through. No early exit, so that it vectorises.
template <class Pixel>
bool isSolid(const Raster<Pixel>& raster) {
  unsigned gaps = 0;
  for (const Pixel pixel : raster.pixels) {
    if constexpr (kIsHeight<Pixel>) {
      gaps |= isKnown(pixel) ? 0 : 1;
    } else {
      gaps |= pixel.a ^ 255U;
    }
  }
  return gaps == 0;
}

// Converts pixels to blends and back.
template <class Pixel>
struct Blender;

template <>
struct Blender<float> {
  Float4 blendOf(float height) const {
    return isKnown(height) ? Float4{height, 0, 0, 1} : Float4{};
  }
  float pixelOf(Float4 blend) const { return blend[3] > 0 ? blend[0] / blend[3] : kVoidHeight; }
};

template <>
struct Blender<Rgba> {
  Float4 blendOf(Rgba colour) const {
    const auto linear = [&](std::uint8_t byte) -> float { return tables.linearFromByte[byte]; };
    return Float4{linear(colour.r), linear(colour.g), linear(colour.b), 1} * (colour.a / 255.0F);
  }
  Rgba pixelOf(Float4 blend) const {
    if (!(blend[3] > 0)) return {};
    const Float4 linear = blend / blend[3] + 0.5F;
    const auto byte = [&](int lane) {
      return tables.byteFromLinear[std::min(static_cast<int>(linear[lane]), kLinearWhite)];
    };
    return {byte(0), byte(1), byte(2),
            static_cast<std::uint8_t>(std::lrint(std::min(blend[3], 1.0F) * 255))};
  }

  const SrgbTables& tables = srgbTables();
};

// Lets `beneath`, of the same size, show through `colours`.
inline void putBeneath(const Image& beneath, Image& colours) {
  const Blender<Rgba> blender;
  for (std::size_t i = 0; i < colours.pixels.size(); ++i) {
    Rgba& colour = colours.pixels[i];
    if (colour.a == 0) {
      colour = beneath.pixels[i];
    } else if (colour.a < 255) {
      const Float4 over = blender.blendOf(colour);
      colour = blender.pixelOf(over + blender.blendOf(beneath.pixels[i]) * (1 - over[3]));
    }
  }
}

// Interpolates between four values, of which `at(0, 0)` is the top left.
template <class At>
auto bilinear(At at, float x, float y) {
  const auto top = at(0, 0) + (at(1, 0) - at(0, 0)) * x;
  const auto bottom = at(0, 1) + (at(1, 1) - at(0, 1)) * x;
  return top + (bottom - top) * y;
}

// Each pixel is the mean of the known ones in a block of 2 × 2. Odd sizes are rounded up.
template <class Pixel>
Raster<Pixel> halved(const Raster<Pixel>& fine) {
  const Blender<Pixel> blender;
  Raster<Pixel> coarse((fine.width + 1) / 2, (fine.height + 1) / 2);
  for (int y = 0; y < coarse.height; ++y) {
    for (int x = 0; x < coarse.width; ++x) {
      const int right = std::min(2 * x + 1, fine.width - 1);
      const Pixel *top = &fine.at(0, 2 * y),
                  *bottom = &fine.at(0, std::min(2 * y + 1, fine.height - 1));
      const std::array four{top[x + x], top[right], bottom[x + x], bottom[right]};
      if constexpr (kIsHeight<Pixel>) {
        coarse.at(x, y) = ((four[0] + four[1]) + (four[2] + four[3])) / 4;
        if (isKnown(coarse.at(x, y))) continue;
      }
      Float4 mean{};
      for (const Pixel pixel : four) mean += blender.blendOf(pixel) / 4;
      coarse.at(x, y) = mean[3] > 0 ? blender.pixelOf(mean) : four[0];
    }
  }
  return coarse;
}

}  // namespace tellurion
