#include "io/pack/pack_sources.h"
#include "io/pack/patch_codec.h"
#include "io/pack/patches.h"
#include "tiles/blend.h"
#include "tiles/codecs.h"
#include "tiles/compression.h"
#include "vector/street_map.h"

namespace tellurion {
namespace {

template <class Pixel>
double knownShare(const Raster<Pixel>& raster) {
  const auto known = std::ranges::count_if(raster.pixels, [](Pixel one) { return isKnown(one); });
  return static_cast<double>(known) / static_cast<double>(raster.pixels.size());
}

template <class Pixel>
std::optional<double> knownShareOfPatch(ByteSpan blob) {
  const auto patch = decodePatch<Pixel>(blob, tileArea(kTileBorder));
  if (!patch) return std::nullopt;
  return knownShare(partOf(*patch, tileArea(0)).texels);
}

std::optional<double> knownShareOf(const PackLayer& layer, Bytes blob) {
  if (layer.bordered) {
    return layer.kind == PackKind::kElevation ? knownShareOfPatch<float>(blob)
                                              : knownShareOfPatch<Rgba>(blob);
  }
  if (layer.kind == PackKind::kVectors) {
    const auto tile = decompress(std::move(blob), Compression::kGzip);
    return tile && checkVectorTile(*tile) ? std::optional(1.0) : std::nullopt;
  }
  const Result<Image> image = decodeImage(blob);
  return image ? std::optional(knownShare(*image)) : std::nullopt;
}

}  // namespace

Result<double> verifyTile(const PackFile& file, const PackLayer& layer, const TileKey& key) {
  Result<Bytes> blob = file.tile(layer, key);
  if (!blob) return failure(blob);
  const std::optional<double> share = knownShareOf(layer, std::move(*blob));
  if (!share) return file.damaged(layer, key);
  return *share;
}

}  // namespace tellurion
