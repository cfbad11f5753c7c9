#include "assets/texture_mips.h"

#include <algorithm>

#include "assets/normal_map.h"
#include "tiles/srgb.h"

namespace tellurion::assets {
namespace {

using Kind = MapMeaning::Kind;

// The texels under one of the next mip, along one side. An odd side spreads each over three.
struct Taps {
  int first, count;
  std::array<float, 3> weights;
};

Taps tapsOf(int index, int side) {
  if (side == 1) return {0, 1, {1}};
  if (side % 2 == 0) return {2 * index, 2, {0.5F, 0.5F}};
  const auto share = [&](int part) { return static_cast<float>(part) / static_cast<float>(side); };
  return {2 * index, 3, {share(side / 2 - index), share(side / 2), share(index + 1)}};
}

std::uint8_t byteOf(float value) {
  return static_cast<std::uint8_t>(std::min(value + 0.5F, 255.0F));
}

template <Kind kKind>
Image halved(const Image& image, bool alphaCounts) {
  const SrgbTables& srgb = srgbTables();
  const auto decoded = [&](Rgba texel) -> glm::vec3 {
    if constexpr (kKind == Kind::kNormals) return normalOf(texel);
    if constexpr (kKind == Kind::kData) return {texel.r, texel.g, texel.b};
    return {srgb.linearFromByte[texel.r], srgb.linearFromByte[texel.g],
            srgb.linearFromByte[texel.b]};
  };
  const auto encoded = [&](const glm::vec3& mean) -> Rgba {
    if constexpr (kKind == Kind::kNormals) return texelOf(glm::normalize(mean));
    if constexpr (kKind == Kind::kData) return {byteOf(mean.r), byteOf(mean.g), byteOf(mean.b)};
    const glm::ivec3 light = glm::min(glm::ivec3(mean + 0.5F), kLinearWhite);
    return {srgb.byteFromLinear[light.r], srgb.byteFromLinear[light.g],
            srgb.byteFromLinear[light.b]};
  };
  Image half(std::max(image.width / 2, 1), std::max(image.height / 2, 1));
  for (int y = 0; y < half.height; ++y) {
    const Taps rows = tapsOf(y, image.height);
    for (int x = 0; x < half.width; ++x) {
      const Taps columns = tapsOf(x, image.width);
      glm::vec4 sum(0);
      float alpha = 0;
      for (int row = 0; row < rows.count; ++row) {
        for (int column = 0; column < columns.count; ++column) {
          const Rgba texel = image.at(columns.first + column, rows.first + row);
          const float share = rows.weights[row] * columns.weights[column];
          const auto opacity = static_cast<float>(texel.a);
          sum += glm::vec4(decoded(texel), 1) * (alphaCounts ? share * (opacity + 0.01F) : share);
          alpha += share * opacity;
        }
      }
      half.at(x, y) = encoded(glm::vec3(sum) / sum.w);
      half.at(x, y).a = byteOf(alpha);
    }
  }
  return half;
}

double shareFrom(const Image& image, int least) {
  const auto passed =
      std::ranges::count_if(image.pixels, [&](Rgba texel) { return texel.a >= least; });
  return static_cast<double>(passed) / static_cast<double>(image.pixels.size());
}

// Or else leaves and railings would thin away with distance (Castaño, "Computing Alpha Mipmaps",
// 2010).
Image withCoverage(Image image, int cutoff, double coverage) {
  std::array<double, 256> shares{};
  for (const Rgba texel : image.pixels) shares[texel.a] += 1.0 / double(image.pixels.size());
  int best = cutoff;
  double miss = std::abs(shareFrom(image, cutoff) - coverage);
  double passed = 0;
  for (int least = 255; least > 0; --least) {
    passed += shares[least];
    if (std::abs(passed - coverage) < miss - 1e-6) {
      miss = std::abs(passed - coverage);
      best = least;
    }
  }
  for (Rgba& texel : image.pixels) {
    texel.a = static_cast<std::uint8_t>(std::min(texel.a * cutoff / best, 255));
  }
  return image;
}

}  // namespace

Texture textureOf(Image image, const MapMeaning& meaning) {
  Texture texture{.size = {image.width, image.height}};
  const auto keep = [&](const Image& mip) {
    const auto bytes = std::as_bytes(std::span(mip.pixels));
    texture.mips.emplace_back(bytes.begin(), bytes.end());
  };
  const bool masked = meaning.alpha == Material::Alpha::kMasked;
  const int cutoff = static_cast<int>(std::clamp(std::ceil(meaning.cutoff * 255), 1.0F, 255.0F));
  const double coverage = masked ? shareFrom(image, cutoff) : 0;
  const auto halve = meaning.kind == Kind::kColour ? halved<Kind::kColour>
                     : meaning.kind == Kind::kData ? halved<Kind::kData>
                                                   : halved<Kind::kNormals>;
  keep(image);
  while (image.pixels.size() > 1) {
    image = halve(image, meaning.alpha != Material::Alpha::kOpaque);
    keep(masked ? withCoverage(image, cutoff, coverage) : image);
  }
  return texture;
}

}  // namespace tellurion::assets
