// Weighted means of known cells: of heights as they are, and of colours in linear light.
#pragma once

#include <algorithm>
#include <cmath>

#include "tiles/raster.h"
#include "tiles/srgb.h"

namespace tellurion {

template <class Pixel>
inline constexpr Pixel kUnknown{};
template <>
inline constexpr float kUnknown<float> = NAN;

// How much of a cell is known, from 0 to 1.
inline float knownPart(float height) {
  return std::isnan(height) ? 0.F : 1.F;
}
inline float knownPart(Rgba colour) {
  return static_cast<float>(colour.a) * (1.F / 255);
}

// A reduced cell, with the number of known cells behind it.
template <class Pixel>
struct Mean {
  Pixel value = kUnknown<Pixel>;
  float weight = 0;

  // As one cell that stands for `cells` of them.
  Pixel over(double cells) const {
    Pixel pixel = value;
    if constexpr (std::is_same_v<Pixel, Rgba>) {
      pixel.a = static_cast<std::uint8_t>(std::min(255.0, 255 * weight / cells + 0.5));
    }
    return pixel;
  }
};

template <class Pixel>
struct Sum;

template <>
struct Sum<float> {
  double total = 0, weight = 0;

  void add(float height, float by, const SrgbTables&) {
    total += by > 0 ? static_cast<double>(height) * by : 0;
    weight += by;
  }
  void add(const Sum& other) {
    total += other.total;
    weight += other.weight;
  }
  Mean<float> mean(const SrgbTables&) const {
    return {static_cast<float>(total / weight), static_cast<float>(weight)};
  }
};

template <>
struct Sum<Rgba> {
  float red = 0, green = 0, blue = 0, weight = 0;

  void add(Rgba colour, float by, const SrgbTables& srgb) {
    red += static_cast<float>(srgb.linearFromByte[colour.r]) * by;
    green += static_cast<float>(srgb.linearFromByte[colour.g]) * by;
    blue += static_cast<float>(srgb.linearFromByte[colour.b]) * by;
    weight += by;
  }
  void add(const Sum& other) {
    red += other.red;
    green += other.green;
    blue += other.blue;
    weight += other.weight;
  }
  Mean<Rgba> mean(const SrgbTables& srgb) const {
    if (weight <= 0) return {};
    const auto byte = [&](float total) {
      return srgb.byteFromLinear[std::min<long>(std::lrint(total / weight), kLinearWhite)];
    };
    return {{byte(red), byte(green), byte(blue), 255}, weight};
  }
};

}  // namespace tellurion
