#include "vector/shores.h"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

#include "geo/tiling.h"
#include "tiles/blend.h"

namespace tellurion {
namespace {

// The level whose texels are about as large as the imagery's cells. Radii are in its texels.
constexpr std::uint32_t kImageryLevel = 5;
constexpr float kMixingRadius = 2.5F, kBorrowingRadius = 4, kSofteningRadius = 3;
constexpr float kMostStretch = 2;

// For islands and lakes too small to have a colour of their own in the imagery.
Float4 usualLand(Latitude lat) {
  constexpr Float4 kGreen{72, 84, 46, 1}, kIce{232, 236, 238, 1};
  const double icy = lat.degrees > 0 ? (lat.degrees - 70) / 10 : (-lat.degrees - 52) / 10;
  return kGreen + (kIce - kGreen) * static_cast<float>(std::clamp(icy, 0.0, 1.0));
}

Float4 usualWater(Latitude) {
  return Float4{28, 68, 122, 1};
}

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

  Latitude latitudeOf(int row) const {
    return placeInTile(ancestor, {0, (window.y + row + 0.5) / kTileSize}).lat;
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
      const float stretch =
          std::min(kMostStretch, static_cast<float>(1 / std::cos(latitudeOf(y).radians())));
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

Raster<float> wetnessOf(const Image& image, Window area) {
  Raster<float> shares(area.width, area.height, 1);
  std::ranges::transform(image.pixels, shares.pixels.begin(), [](Rgba pixel) {
    return 1 - static_cast<float>(pixel.r * pixel.a) / (255 * 255);
  });
  return shares;
}

// One side's own colours, times how much of the imagery they must hide. `shares` is that side's
// part in each of the imagery's colours. Where `hidden` is opaque, none of them is left.
Raster<Float4> coverFor(const Underlay& underlay, const Image& colours, const Raster<float>& shares,
                        Float4 (*usualAt)(Latitude), const Image& hidden = {}) {
  Raster<Float4> pure(colours.width, colours.height, Float4{});
  for (int y = 0; y < pure.height; ++y) {
    const Float4 usual = usualAt(underlay.latitudeOf(y)) * kUsualWeight;
    for (int x = 0; x < pure.width; ++x) {
      const auto [r, g, b, a] = colours.at(x, y);
      const float cube = shares.at(x, y) * shares.at(x, y) * shares.at(x, y);
      pure.at(x, y) = Float4{float(r), float(g), float(b), 1} * (cube * cube * cube * cube) + usual;
    }
  }
  Raster<Float4> cover = underlay.blurred(pure, kBorrowingRadius);
  for (std::size_t i = 0; i < cover.pixels.size(); ++i) {
    const float least = hidden.empty() ? 0 : static_cast<float>(hidden.pixels[i].a) / 255;
    const float opacity = std::clamp((1 - shares.pixels[i]) * 6, least, 1.0F);
    cover.pixels[i] *= opacity / cover.pixels[i][3];
  }
  return cover;
}

// The imagery shows many lakes as black, and so like the forests around them.
Image asWater(Image colours) {
  for (Rgba& colour : colours.pixels) {
    colour.g = std::max<std::uint8_t>(colour.g, 52);
    colour.b = std::max<std::uint8_t>(colour.b, 98);
  }
  return colours;
}

Raster<float> waterIn(const TileSource<Rgba>& land, const TileKey& key, Window area) {
  if (key.level <= kLastShoreLevel) {
    return wetnessOf(land.read(key, area, Fidelity::kExact, {}).texels, area);
  }
  const Underlay last(key, area, kLastShoreLevel, kSofteningRadius * kMostStretch);
  const Raster<float> soft =
      last.blurred(wetnessOf(last.read(land), last.window), kSofteningRadius);
  Raster<float> shares(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) shares.at(x, y) = last.sample(soft, x, y);
  }
  return shares;
}

}  // namespace

Image sharpShores(const TileSource<Rgba>& imagery, const TileSource<Rgba>& land, const TileKey& key,
                  Window area) {
  if (key.level < kFirstShoreLevel) return {};
  const Underlay near(key, area, kImageryLevel, kMixingRadius * kMostStretch);
  const Image nearby = near.read(land);
  const auto isAll = [&](Rgba colour) {
    return std::ranges::all_of(nearby.pixels, [&](Rgba pixel) { return pixel == colour; });
  };
  if (isAll({}) || isAll({255, 255, 255, 255})) return {};

  const Underlay wide(key, area, kImageryLevel, (kMixingRadius + kBorrowingRadius) * kMostStretch);
  const Image colours = wide.read(imagery);
  if (colours.width != wide.window.width || colours.height != wide.window.height) return {};
  const Image mask = wide.read(land);
  Raster<float> shares = wide.blurred(wetnessOf(mask, wide.window), kMixingRadius);
  const Raster<Float4> onWater = coverFor(wide, asWater(colours), shares, usualWater, mask);
  for (std::size_t i = 0; i < shares.pixels.size(); ++i) {
    // Only water is much bluer than it is red, whatever the outlines say.
    const float blueness = static_cast<float>(colours.pixels[i].b - colours.pixels[i].r) / 100;
    const float wetness = shares.pixels[i];
    shares.pixels[i] = 1 - std::clamp(blueness, wetness, std::min(1.0F, 3 * wetness));
  }
  const Raster<Float4> onLand = coverFor(wide, colours, shares, usualLand);

  const Raster<float> wet = waterIn(land, key, area);
  Image cover(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const float share = wet.at(x, y);
      Float4 blend{};
      if (share > 0) blend += wide.sample(onWater, x, y) * share;
      if (share < 1) blend += wide.sample(onLand, x, y) * (1 - share);
      if (blend[3] < 0.5F / 255) continue;
      const glm::vec4 colour(glm::vec3(blend[0], blend[1], blend[2]) / blend[3], blend[3] * 255);
      const glm::vec<4, std::uint8_t> bytes(colour + 0.5F);
      cover.at(x, y) = {bytes.r, bytes.g, bytes.b, bytes.a};
    }
  }
  return cover;
}

}  // namespace tellurion
