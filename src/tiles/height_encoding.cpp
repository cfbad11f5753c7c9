#include "tiles/height_encoding.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tiles/tile_source.h"

namespace tellurion {
namespace {

int codeOf(const Rgba& pixel) {
  // Whole words vectorise better than bytes.
  static_assert(std::endian::native == std::endian::little);
  const auto word = std::bit_cast<std::uint32_t>(pixel);
  return word >> 24 == 0
             ? 0
             : static_cast<int>((word & 0xff) << 16 | (word & 0xff00) | (word >> 16 & 0xff));
}

// Subtracting in integers keeps sea level exactly 0.
float metresOf(int code, TileKind kind) {
  return kind == TileKind::kTerrarium ? static_cast<float>(code - 32768 * 256) / 256
                                      : static_cast<float>(code - 100000) / 10;
}

}  // namespace

Raster<float> decodeHeights(const Image& image, TileKind kind) {
  Raster<float> heights(image.width, image.height);
  const auto decodeAs = [&](auto known) {
    std::ranges::transform(image.pixels, heights.pixels.begin(), [known](const Rgba& pixel) {
      const int code = codeOf(pixel);
      const float metres = metresOf(code, known);
      return code == 0 ? kVoidHeight : metres;
    });
  };
  // A loop for each kind, with no branch in it.
  if (kind == TileKind::kTerrarium) {
    decodeAs(std::integral_constant<TileKind, TileKind::kTerrarium>());
  } else {
    decodeAs(std::integral_constant<TileKind, TileKind::kTerrainRgb>());
  }
  return heights;
}

std::optional<KindGuess> guessKind(const Image& image, TileKind among) {
  constexpr int kRowStep = 5;
  // The Earth's heights take red values of 0 to 2 in terrain-RGB, and 84 to 163 in Terrarium.
  int count = 0, lowReds = 0, middleReds = 0;
  std::int64_t redChange = 0, otherChange = 0;
  Rgba last{};
  for (int y = 1; y < image.height; y += kRowStep) {
    for (int x = 1; x < image.width; ++x) {
      const Rgba pixel = image.at(x, y);
      if (codeOf(pixel) == 0) continue;
      last = pixel;
      ++count;
      lowReds += pixel.r <= 2 ? 1 : 0;
      middleReds += pixel.r >= 84 && pixel.r <= 163 ? 1 : 0;
      for (const Rgba other : {image.at(x - 1, y), image.at(x, y - 1)}) {
        if (codeOf(other) == 0) continue;
        redChange += std::abs(pixel.r - other.r);
        otherChange += std::abs(pixel.g - other.g) + std::abs(pixel.b - other.b);
      }
    }
  }
  if (count == 0) return std::nullopt;

  const TileKind encoding = lowReds > middleReds ? TileKind::kTerrainRgb : TileKind::kTerrarium;
  const bool varied = redChange + otherChange > 0;
  if (among == TileKind::kElevation) return KindGuess{encoding, true};

  const float metres = metresOf(codeOf(last), encoding);
  // In a picture the channels change together; in heights, red is the last to change. Level ground
  // is a lake or a filler, at a round height.
  const bool likeHeights =
      varied ? otherChange > 16 * redChange : metres == std::round(metres) && metres > -500;
  const bool inRange = std::max(lowReds, middleReds) > 0.99 * count;
  return KindGuess{inRange && likeHeights ? encoding : TileKind::kImagery, varied || !inRange};
}

}  // namespace tellurion
