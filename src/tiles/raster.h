#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tellurion {

// Pixels in rows, from the top left.
template <class Pixel>
struct Raster {
  Raster() = default;
  Raster(int columns, int rows, Pixel fill = {})
      : width(columns), height(rows), pixels(offset(0, rows), fill) {}

  Pixel& at(int x, int y) { return pixels[offset(x, y)]; }
  const Pixel& at(int x, int y) const { return pixels[offset(x, y)]; }
  std::span<Pixel> row(int y) { return {&at(0, y), offset(0, 1)}; }
  std::span<const Pixel> row(int y) const { return {&at(0, y), offset(0, 1)}; }

  bool empty() const { return pixels.empty(); }
  std::size_t bytes() const { return pixels.size() * sizeof(Pixel); }
  bool operator==(const Raster&) const = default;

  int width = 0, height = 0;
  std::vector<Pixel> pixels;

 private:
  std::size_t offset(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
           static_cast<std::size_t>(x);
  }
};

// sRGB, with straight alpha.
struct Rgba {
  std::uint8_t r, g, b, a;
  bool operator==(const Rgba&) const = default;
};

using Image = Raster<Rgba>;

}  // namespace tellurion
