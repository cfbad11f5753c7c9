#include "vector/shores.h"

#include <glm/common.hpp>

#include "geo/tiling.h"
#include "tiles/blend.h"

namespace tellurion {
namespace {

// The level whose texels are about as large as the imagery's cells. Radii are in its texels.
constexpr std::uint32_t kImageryLevel = 5;
constexpr float kMixingRadius = 2.5F, kBorrowingRadius = 4, kSofteningRadius = 3;
constexpr float kMostStretch = 2;

// For islands and lakes too small to have a colour of their own in the imagery.
constexpr Float4 kUsualLand{72, 84, 46, 1}, kUsualWater{28, 68, 122, 1};
constexpr float kUsualWeight = 0.003F;

// The texels of an ancestor that lie under some of a tile's.
class Underlay {
 public:
  Underlay(const TileKey& key, Window area, std::uint32_t level, float margin)
      : ancestor(key.ancestorAt(level)) {
    const auto [offset, scale] = rectangleIn(ancestor, key);
    const glm::dvec2 first =
        offset * double{kTileSize} + (glm::dvec2(area.x, area.y) + 0.5) * scale - 0.5;
    const glm::ivec2 low(glm::floor(first - double{margin}));
    const glm::ivec2 high(
        glm::ceil(first + glm::dvec2(area.width, area.height) * scale + double{margin}));
    window = {low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    first_ = first - glm::dvec2(low);
    scale_ = static_cast<float>(scale);
  }

  Image read(const TileSource<Rgba>& source) const {
    return source.read(ancestor, window, Fidelity::kExact, {}).texels;
  }

  // Under the texel (x, y) of the area.
  template <class Value>
  Value sample(const Raster<Value>& raster, int x, int y) const {
    const glm::vec2 at = first_ + glm::vec2(x, y) * scale_;
    const glm::ivec2 corner(at);
    const glm::vec2 rest = at - glm::vec2(corner);
    return bilinear([&](int dx, int dy) { return raster.at(corner.x + dx, corner.y + dy); }, rest.x,
                    rest.y);
  }

  // By a tent. The imagery's cells are square in degrees, and so taller towards the poles.
  template <class Value>
  Raster<Value> blurred(const Raster<Value>& raster, float radius) const {
    Raster<Value> result(raster.width, raster.height, Value{});
    std::vector<Value> row(raster.width);
    for (int y = 0; y < raster.height; ++y) {
      const Latitude lat = placeInTile(ancestor, {0, (window.y + y + 0.5) / kTileSize}).lat;
      const float stretch = std::min(kMostStretch, static_cast<float>(1 / std::cos(lat.radians())));
      std::ranges::fill(row, Value{});
      forEachTap(radius * stretch, [&](int step, float weight) {
        const Value* from = &raster.at(0, std::clamp(y + step, 0, raster.height - 1));
        for (int x = 0; x < raster.width; ++x) row[x] += from[x] * weight;
      });
      forEachTap(radius, [&](int step, float weight) {
        for (int x = std::max(0, -step); x < raster.width - std::max(0, step); ++x) {
          result.at(x, y) += row[x + step] * weight;
        }
      });
    }
    return result;
  }

  TileKey ancestor;
  Window window{};

 private:
  template <class Tap>
  static void forEachTap(float radius, Tap tap) {
    const int reach = static_cast<int>(std::ceil(radius)) - 1;
    const float sum =
        radius * static_cast<float>(2 * reach + 1) - static_cast<float>(reach * (reach + 1));
    for (int step = -reach; step <= reach; ++step) {
      tap(step, (radius - static_cast<float>(std::abs(step))) / sum);
    }
  }

  glm::vec2 first_{};
  float scale_ = 1;
};

Raster<float> opacitiesOf(const Image& image, Window area) {
  Raster<float> shares(area.width, area.height);
  std::ranges::transform(image.pixels, shares.pixels.begin(),
                         [](Rgba pixel) { return static_cast<float>(pixel.a) / 255; });
  return shares;
}

// One side's own colours, times how much of the imagery they must hide. `shares` is that side's
// part in each of the imagery's colours.
Raster<Float4> coverFor(const Underlay& underlay, const Image& colours, const Raster<float>& shares,
                        Float4 usual) {
  Raster<Float4> pure(colours.width, colours.height, Float4{});
  for (std::size_t i = 0; i < pure.pixels.size(); ++i) {
    const Rgba colour = colours.pixels[i];
    const float cube = shares.pixels[i] * shares.pixels[i] * shares.pixels[i];
    pure.pixels[i] =
        Float4{1.0F * colour.r, 1.0F * colour.g, 1.0F * colour.b, 1} * (cube * cube * cube * cube) +
        usual * kUsualWeight;
  }
  Raster<Float4> cover = underlay.blurred(pure, kBorrowingRadius);
  for (std::size_t i = 0; i < cover.pixels.size(); ++i) {
    const float opacity = std::clamp((1 - shares.pixels[i]) * 6, 0.0F, 1.0F);
    cover.pixels[i] *= opacity / cover.pixels[i][3];
  }
  return cover;
}

Raster<float> waterIn(const TileSource<Rgba>& water, const TileKey& key, Window area) {
  if (key.level <= kLastShoreLevel) {
    return opacitiesOf(water.read(key, area, Fidelity::kExact, {}).texels, area);
  }
  const Underlay last(key, area, kLastShoreLevel, kSofteningRadius * kMostStretch);
  const Raster<float> soft =
      last.blurred(opacitiesOf(last.read(water), last.window), kSofteningRadius);
  Raster<float> shares(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) shares.at(x, y) = last.sample(soft, x, y);
  }
  return shares;
}

}  // namespace

Image sharpShores(const TileSource<Rgba>& imagery, const TileSource<Rgba>& water,
                  const TileKey& key, Window area) {
  if (key.level < kFirstShoreLevel) return {};
  const Underlay near(key, area, kImageryLevel, kMixingRadius * kMostStretch);
  const Image mask = near.read(water);
  const auto isAll = [&](int alpha) {
    return std::ranges::all_of(mask.pixels, [&](Rgba pixel) { return pixel.a == alpha; });
  };
  if (isAll(0) || isAll(255)) return {};

  const Underlay wide(key, area, kImageryLevel, (kMixingRadius + kBorrowingRadius) * kMostStretch);
  const Image colours = wide.read(imagery);
  if (colours.width != wide.window.width || colours.height != wide.window.height) return {};
  Raster<float> shares = wide.blurred(opacitiesOf(wide.read(water), wide.window), kMixingRadius);
  const Raster<Float4> onWater = coverFor(wide, colours, shares, kUsualWater);
  for (float& share : shares.pixels) share = 1 - share;
  const Raster<Float4> onLand = coverFor(wide, colours, shares, kUsualLand);

  const Raster<float> wet = waterIn(water, key, area);
  Image cover(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const float share = wet.at(x, y);
      Float4 blend{};
      if (share > 0) blend += wide.sample(onWater, x, y) * share;
      if (share < 1) blend += wide.sample(onLand, x, y) * (1 - share);
      if (blend[3] < 0.5F / 255) continue;
      const Float4 colour = blend / blend[3] + 0.5F;
      cover.at(x, y) = {static_cast<std::uint8_t>(colour[0]), static_cast<std::uint8_t>(colour[1]),
                        static_cast<std::uint8_t>(colour[2]),
                        static_cast<std::uint8_t>(blend[3] * 255 + 0.5F)};
    }
  }
  return cover;
}

}  // namespace tellurion
