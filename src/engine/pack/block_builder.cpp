// A block is one large picture, with a margin wide enough to leave every level its border. So each
// texel of the source is resampled once, and parents are halved from exact children, not stored
// ones.
#include "engine/pack/block_builder.h"

#include <glm/common.hpp>

#include "engine/pack/tile_encoding.h"
#include "io/pack/patch_codec.h"
#include "io/pack/patches.h"
#include "tiles/codecs.h"
#include "tiles/compression.h"
#include "vector/street_map.h"

namespace tellurion {
namespace {

constexpr int kHalfSize = kTileSize / 2;
constexpr Window kHalfArea{0, 0, kHalfSize, kHalfSize};

Window areaOf(const PendingBlock& block, int margin) {
  const int span = (kTileSize << block.depth) + 2 * margin;
  return {-margin, -margin, span, span};
}

template <class Pixel>
Patch<Pixel> readBlock(const PendingBlock& block, int margin, const ReadPatch<Pixel>& read) {
  Patch<Pixel> whole = blankPatch<Pixel>(areaOf(block, margin));
  const TileKey& root = block.root;
  const std::uint32_t side = 1U << block.depth;
  const auto before = [&](std::uint32_t i) { return i == 0 ? margin : 0; };
  const auto span = [&](std::uint32_t i) { return before(i) + kTileSize + before(side - 1 - i); };
  for (std::uint32_t y = 0; y < side; ++y) {
    for (std::uint32_t x = 0; x < side; ++x) {
      const TileKey key{root.level + block.depth, root.x * side + x, root.y * side + y, root.face};
      const Window area{-before(x), -before(y), span(x), span(y)};
      paste(read(key, area), area, glm::ivec2(x, y) * kTileSize, whole);
    }
  }
  return whole;
}

template <class Pixel>
Result<Patch<Pixel>> joinHalves(const BlockSite& site, const PendingBlock& block) {
  const int margin = marginOf(block, site.layer);
  Patch<Pixel> whole = blankPatch<Pixel>(areaOf(block, margin));
  Result<> joined;
  glm::ivec2 low(0), high(0);
  forEachTileUnder(block, margin, [&](const TileKey& key, glm::ivec2 place) {
    low = glm::min(low, place);
    high = glm::max(high, place + 1);
    const Result<Bytes> blob = site.writer.half(site.layer.id, key);
    if (!blob) joined = failure(blob);
    if (!blob || blob->empty()) return;
    if (const auto half = decodeRawPatch<Pixel>(*blob, kHalfArea)) {
      paste(*half, kHalfArea, place * kHalfSize, whole);
    } else {
      joined = fail(ErrorKind::kCorrupt, "{}: the work on it is damaged. Start again.",
                    site.writer.database().name());
    }
  });
  if (!joined) return failure(joined);
  // Past a face's edge there are no tiles.
  const glm::ivec2 corner = low * kHalfSize, size = (high - low) * kHalfSize;
  repeatEdges(intersection(whole.area, {corner.x, corner.y, size.x, size.y}), whole);
  return whole;
}

template <class Pixel>
Result<> storeBlock(const BlockSite& site, const Block& block, Patch<Pixel> texels) {
  const std::vector<TileKey> wanted = wantedTiles(block);
  const int border = site.layer.bordered ? kTileBorder : 0;
  for (std::uint32_t depth = block.depth;; --depth) {
    for (const TileKey& key : wanted) {
      if (key.level != block.root.level + depth) continue;
      const glm::ivec2 corner =
          glm::ivec2(key.x - (block.root.x << depth), key.y - (block.root.y << depth)) * kTileSize;
      const int span = kTileSize + 2 * border;
      const Result<Bytes> data = encodeTile(
          site.layer, key, partOf(texels, {corner.x - border, corner.y - border, span, span}),
          block.origin == Block::Origin::kOwnLevel);
      if (!data) return failure(data);
      if (data->empty()) continue;
      if (auto stored = site.writer.putTile(site.layer.id, key, *data); !stored) return stored;
    }
    if (depth == 0) break;
    texels = halvedPatch(texels);
  }
  if (!block.keepsHalf) return {};
  return site.writer.putHalf(site.layer.id, block.root,
                             encodeRawPatch(halvedPatch(partOf(texels, tileArea(0)))));
}

// Where the data is coarser than beside it, the pyramid ends sooner, and the source stands in.
template <class Pixel>
Result<> fillMissingHalves(const BlockSite& site, const PyramidPlan& plan, const Block& block,
                           const ReadPatch<Pixel>& read) {
  Result<> filled;
  forEachTileUnder(block, marginOf(block, site.layer), [&](const TileKey& key, glm::ivec2) {
    if (!filled || !plan.reaches(key)) return;
    bool built = true;
    for (TileKey up = key; built && up.level > 0; up = up.parent()) built = plan.wants(up);
    if (built) return;
    const glm::ivec2 corner = glm::ivec2(key.x & 1, key.y & 1) * kHalfSize;
    const Window quadrant{corner.x, corner.y, kHalfSize, kHalfSize};
    Patch<Pixel> half = blankPatch<Pixel>(kHalfArea);
    paste(read(key.parent(), quadrant), quadrant, -corner, half);
    filled = site.workshop.state().and_then(
        [&] { return site.writer.putHalf(site.layer.id, key, encodeRawPatch(half)); });
  });
  return filled;
}

template <class Pixel>
Result<> buildFromHalves(const BlockSite& site, const PendingBlock& block) {
  auto texels = joinHalves<Pixel>(site, block);
  if (!texels) return failure(texels);
  return storeBlock(site, {block, Block::Origin::kHalves, block.root.level > 0},
                    std::move(*texels));
}

}  // namespace

template <class Pixel>
Result<> buildBlock(const BlockSite& site, const PyramidPlan& plan, const Block& block,
                    const ReadPatch<Pixel>& read) {
  if (block.origin == Block::Origin::kHalves) {
    return (plan.firstOwnLevel ? Result<>() : fillMissingHalves(site, plan, block, read))
        .and_then([&] { return site.writer.putPending(site.layer.id, block); });
  }
  Patch<Pixel> texels = readBlock(block, marginOf(block, site.layer), read);
  // A fault or a stop has left voids in it.
  return site.workshop.state().and_then([&] { return storeBlock(site, block, std::move(texels)); });
}

template Result<> buildBlock(const BlockSite&, const PyramidPlan&, const Block&,
                             const ReadPatch<float>&);
template Result<> buildBlock(const BlockSite&, const PyramidPlan&, const Block&,
                             const ReadPatch<Rgba>&);

Result<> buildPendingBlock(const BlockSite& site, const PendingBlock& block) {
  return site.layer.kind == PackKind::kElevation ? buildFromHalves<float>(site, block)
                                                 : buildFromHalves<Rgba>(site, block);
}

Result<> copyBlock(const BlockSite& site, const Block& block, const TileStore& store) {
  const std::vector<TileKey> keys = wantedTiles(block);
  store.anticipate(keys, site.workshop.stop());
  const bool vectors = site.layer.kind == PackKind::kVectors;
  for (const TileKey& key : keys) {
    if (!store.holds(key)) continue;
    const Result<Bytes> data = store.read(key);
    if (!data && data.error().kind == ErrorKind::kMissing) continue;
    if (!data) return failure(data);
    const Result<> sound =
        vectors ? checkVectorTile(*data) : decodeImage(*data).map([](const Image&) {});
    if (!sound) {
      return fail(ErrorKind::kCorrupt, "{}: {}. Replace or remove this tile.", store.nameOf(key),
                  sound.error().message);
    }
    auto stored = site.writer.putTile(site.layer.id, key, vectors ? gzipped(*data) : *data);
    if (!stored) return stored;
  }
  return site.workshop.state();
}

}  // namespace tellurion
