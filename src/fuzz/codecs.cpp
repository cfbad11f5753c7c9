// Tiles and textures.
#include "tiles/codecs.h"
#include "assets/dds.h"
#include "fuzz/target.h"
#include "io/pack/patch_codec.h"
#include "testing/support.h"
#include "tiles/pmtiles_format.h"
#include "vector/mvt.h"

namespace tellurion::fuzz {
namespace {

constexpr Window kArea{0, 0, 16, 16};

template <class Pixel>
Patch<Pixel> patchOf(Pixel (*pixel)(int)) {
  Patch<Pixel> patch{kArea, Raster<Pixel>(kArea.width, kArea.height)};
  int index = 0;
  for (Pixel& texel : patch.texels.pixels) texel = pixel(index++);
  return patch;
}

Bytes vectorTile() {
  VectorTileWriter writer(4096);
  const std::array<Path, 1> paths{{{{10, 10}, {900, 20}, {500, 800}}}};
  const std::array<TextTag, 1> tags{{{"name", "Alm"}}};
  for (const Shape shape : {Shape::kPoints, Shape::kLines, Shape::kArea})
    writer.add("things", shape, paths, tags);
  return writer.finish();
}

// Eight texels a side, with a mip.
Bytes ddsOf(std::string_view fourCc, int dxgiFormat = 0) {
  WireWriter out;
  out.raw(bytesIn("DDS "));
  for (const int number : {124, 0x21007, 8, 8, 0, 0, 2}) out.fixed(number, 4);
  out.bytes.resize(76);
  out.fixed(32, 4).fixed(4, 4).raw(bytesIn(fourCc)).bytes.resize(128);
  if (dxgiFormat != 0) out.fixed(dxgiFormat, 4).fixed(3, 4).fixed(0, 4).fixed(1, 4).fixed(0, 4);
  for (int i = 0; i < 80; ++i) out.fixed(37 * i + 1, 1);
  return out.bytes;
}

}  // namespace

std::vector<Target> codecTargets() {
  const auto heights =
      patchOf<float>([](int i) { return i == 9 ? NAN : static_cast<float>(i * i); });
  const auto colours = patchOf<Rgba>([](int i) {
    const auto level = static_cast<std::uint8_t>(i);
    return Rgba{level, 80, 200, level};
  });
  const std::array<pmtiles::Entry, 2> entries{{{1, 0, 50, 2}, {9, 50, 20, 0}}};
  return {
      {"png",
       [](ByteSpan bytes) { return decodeImage(bytes).has_value(); },
       {valueOf(encodePng(colours.texels))}},
      {"dds",
       [](ByteSpan bytes) { return assets::decodeMap(bytes) && assets::decodeTexture(bytes, {}); },
       {ddsOf("DXT1"), ddsOf("DXT5"), ddsOf("ATI2"), ddsOf("DX10", 95), ddsOf("DX10", 98)}},
      {"mvt",
       [](ByteSpan bytes) {
         return decodeVectorTile({bytes.begin(), bytes.end()}).has_value();
       },
       {vectorTile()}},
      {"pmtiles",
       [](ByteSpan bytes) {
         return pmtiles::decodeHeader(bytes) || pmtiles::decodeDirectory(bytes);
       },
       {pmtiles::encodeHeader({.root = {127, 10}}), pmtiles::encodeDirectory(entries)}},
      {"pack-tile",
       [](ByteSpan bytes) {
         return decodePatch<float>(bytes, kArea) || decodePatch<Rgba>(bytes, kArea) ||
                decodeRawPatch<float>(bytes, kArea);
       },
       {encodeHeightPatch(heights, 0), encodeHeightPatch(heights, 0.1),
        valueOf(encodeColourPatch(colours)), encodeRawPatch(heights)}}};
}

}  // namespace tellurion::fuzz
