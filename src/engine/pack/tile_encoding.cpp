#include "engine/pack/tile_encoding.h"

#include "io/pack/patch_codec.h"
#include "tiles/blend.h"
#include "tiles/codecs.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

// Rounding to it errs by less than 0.1 m, and its multiples are exact as floats.
constexpr double kCoarsestStep = 3.0 / 16;
// Steps of more than this share of a texel would show as terraces in a hillshade.
constexpr double kRoughestSlope = 0.01;

// The same for a whole level, so that a border equals its neighbour.
double heightStep(const PackLayer& layer, const TileKey& key) {
  const double latitude = std::min(std::abs(layer.bounds.centre().lat.degrees), 85.0);
  const double texel = std::ldexp(texelMetres({}), -static_cast<int>(key.zoom())) *
                       std::cos(latitude * kRadiansPerDegree);
  double step = kCoarsestStep;
  while (step > kRoughestSlope * texel) step /= 2;
  return step;
}

template <class Pixel, class Test>
bool anyInside(const Raster<Pixel>& texels, Test test) {
  const int border = (texels.width - kTileSize) / 2;
  for (int y = border; y < border + kTileSize; ++y) {
    if (std::ranges::any_of(texels.row(y).subspan(border, kTileSize), test)) return true;
  }
  return false;
}

// Voids are transparent, and at sea level for readers that ignore that.
Image terrariumOf(const Patch<float>& tile, double step) {
  constexpr float kZero = 32768 * 256, kLargest = 65536 * 256 - 1;
  const auto units = static_cast<float>(std::max(1.0, step * 256));
  Image image(tile.texels.width, tile.texels.height);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const float height = tile.texels.pixels[i];
    const bool known =
        isKnown(height) && (tile.shares.empty() || std::abs(tile.shares.pixels[i]) > 0.49F);
    const float steps =
        std::clamp(known ? height * 256 : 0, units - kZero, kLargest - kZero) / units;
    const int code =
        std::min(static_cast<int>(steps + std::copysign(0.5F, steps)) * static_cast<int>(units) +
                     static_cast<int>(kZero),
                 static_cast<int>(kLargest));
    image.pixels[i] = {static_cast<std::uint8_t>(code >> 16), static_cast<std::uint8_t>(code >> 8),
                       static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(known ? 255 : 0)};
  }
  return image;
}

Result<Bytes> pngUnlessBlank(const Image& image) {
  if (!anyInside(image, [](Rgba colour) { return isKnown(colour); })) return Bytes();
  return encodeTilePng(image);
}

}  // namespace

Result<Bytes> encodeTile(const PackLayer& layer, const TileKey& key, const Patch<float>& tile,
                         bool exact) {
  const double step = exact ? 0 : heightStep(layer, key);
  // Terrarium's steps are powers of two.
  if (!layer.bordered) return pngUnlessBlank(terrariumOf(tile, step / 3));
  if (!anyInside(tile.texels, [](float height) { return height != kOutsideHeight; }))
    return Bytes();
  return encodeHeightPatch(tile, step);
}

Result<Bytes> encodeTile(const PackLayer& layer, const TileKey&, const Patch<Rgba>& tile, bool) {
  if (!layer.bordered) {
    return isSolid(tile.texels) ? encodeJpeg(tile.texels, kJpegQuality, Chroma::kHalved)
                                : pngUnlessBlank(tile.texels);
  }
  if (!anyInside(tile.texels, [](Rgba colour) { return isKnown(colour); })) return Bytes();
  return encodeColourPatch(tile);
}

}  // namespace tellurion
