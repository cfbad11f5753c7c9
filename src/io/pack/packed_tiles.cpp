// Reads the layers whose tiles have a border.
#include "geo/tiling.h"
#include "io/pack/pack_sources.h"
#include "io/pack/patch_codec.h"
#include "io/pack/patches.h"
#include "tiles/blend.h"
#include "tiles/shared_cache.h"

namespace tellurion {
namespace {

constexpr Window kStoredArea = tileArea(kTileBorder);
constexpr std::size_t kCacheBytes = std::size_t{4} << 20;

template <class Pixel>
Result<Patch<Pixel>> readStored(const PackFile& file, const PackLayer& layer, const TileKey& key) {
  const Result<Bytes> blob = file.tile(layer, key);
  if (!blob) return failure(blob);
  std::optional<Patch<Pixel>> patch = decodePatch<Pixel>(*blob, kStoredArea);
  if (!patch) return file.damaged(layer, key);
  return std::move(*patch);
}

bool holds(Window outer, Window inner) {
  const Window common = intersection(outer, inner);
  return common.width == inner.width && common.height == inner.height;
}

template <class Pixel>
class PackedTiles final : public TileSource<Pixel> {
 public:
  PackedTiles(std::shared_ptr<const PackFile> file, PackLayer layer,
              std::shared_ptr<const TileSource<Pixel>> cells, WarningSink warn)
      : file_(std::move(file)),
        layer_(std::move(layer)),
        cells_(std::move(cells)),
        warn_(std::move(warn)) {}

  Bounds bounds() const override { return layer_.bounds; }
  Bounds extent() const override { return layer_.extent; }
  double resolutionMetres() const override { return layer_.resolutionMetres; }
  bool refines(const TileKey& key) const override { return file_->holdsAtOrBelow(layer_, key); }

  Patch<Pixel> read(const TileKey& key, Window area, Fidelity,
                    const std::stop_token&) const override {
    Patch<Pixel> patch = holds(kStoredArea, area) ? readWithin(key, area) : Patch<Pixel>();
    // Where the tile itself has no data, its neighbours' may still reach into its border.
    if (patch.texels.empty()) patch = gather(key, area);
    patch.cellMetres = cellMetresAt(key);
    return patch;
  }

  Result<PointSample<Pixel>> sample(LatLon place) const override {
    PointSample<Pixel> sample{.nearest = kOutsidePixel<Pixel>};
    if (!grown(layer_.extent, layer_.resolutionMetres).contains(place)) return sample;
    if (cells_) return cells_->sample(place);
    const std::optional<TileKey> key = deepestHeld(tileAt(place, kMaxLevel));
    if (!key) return sample;
    const auto tile = cached(*key);
    if (!tile->patch) return failure(tile->patch);

    const glm::dvec2 position = uvInTile(*key, place) * double{kTileSize} + (kTileBorder - 0.5);
    const glm::ivec2 corner(position);
    const glm::vec2 fraction(position - glm::dvec2(corner));
    const auto at = [&](int x, int y) {
      return tile->patch->texels.at(corner.x + x, corner.y + y);
    };
    const Blender<Pixel> blender;
    const Float4 blend =
        bilinear([&](int x, int y) { return blender.blendOf(at(x, y)); }, fraction.x, fraction.y);
    return PointSample<Pixel>{at(fraction.x >= 0.5F, fraction.y >= 0.5F), blender.pixelOf(blend),
                              blend[3], texelMetres(*key)};
  }

 private:
  struct Decoded {
    Result<Patch<Pixel>> patch;
    std::size_t bytes() const { return patch ? patch->texels.bytes() + patch->shares.bytes() : 0; }
  };

  std::optional<TileKey> deepestHeld(TileKey key) const {
    key = key.ancestorAt(std::min(key.level, layer_.zooms.last));
    for (; !file_->holds(layer_, key); key = key.parent()) {
      if (key.level == 0) return std::nullopt;
    }
    return key;
  }

  // A layer made from tiles may be deeper in some places than in others.
  double cellMetresAt(const TileKey& key) const {
    if (cells_ || !kIsHeight<Pixel>) return layer_.resolutionMetres;
    const TileKey held = deepestHeld(key).value_or(key);
    return std::max(layer_.resolutionMetres, texelMetres(held));
  }

  std::shared_ptr<const Decoded> cached(const TileKey& key) const {
    return cache_.findOrMake(key, [&] { return Decoded{readStored<Pixel>(*file_, layer_, key)}; });
  }

  // From one stored tile: the key's own, or else an ancestor.
  Patch<Pixel> readWithin(const TileKey& key, Window area) const {
    if (!layer_.extent.intersects(boundsOf(key))) return {};
    const std::optional<TileKey> held = deepestHeld(key);
    if (!held) return {};
    // Most tiles are read whole, once, and would only crowd the cache.
    const bool once = *held == key && holds(area, kStoredArea) && holds(kStoredArea, area);
    if (once && !cache_.find(key)) {
      auto patch = readStored<Pixel>(*file_, layer_, key);
      return patch ? std::move(*patch) : unreadable(patch.error(), area);
    }
    const auto tile = cached(*held);
    if (!tile->patch) return unreadable(tile->patch.error(), area);
    if (*held == key && holds(kStoredArea, area)) return partOf(*tile->patch, area);
    const std::uint32_t levels = key.level - held->level;
    const glm::i64vec2 corner(key.x - (held->x << levels), key.y - (held->y << levels));
    return magnified(*tile->patch, levels, corner * std::int64_t{kTileSize}, area);
  }

  Patch<Pixel> unreadable(const Error& error, Window area) const {
    if (warn_) warn_(error.message);
    if constexpr (kIsHeight<Pixel>) return {area, {area.width, area.height, kVoidHeight}};
    return {};
  }

  // Each part comes from the tile that it lies in. Past a face's edge, from the outermost tile.
  Patch<Pixel> gather(const TileKey& key, Window area) const {
    const std::int64_t tiles = std::int64_t{1} << key.level;
    Patch<Pixel> patch;
    for (int y = area.y >> 8; y * kTileSize < area.y + area.height; ++y) {
      for (int x = area.x >> 8; x * kTileSize < area.x + area.width; ++x) {
        glm::i64vec2 index(std::int64_t{key.x} + x, std::int64_t{key.y} + y);
        index.y = std::clamp<std::int64_t>(index.y, 0, tiles - 1);
        if (key.face != Face::kMercator) index.x = std::clamp<std::int64_t>(index.x, 0, tiles - 1);
        const glm::ivec2 shift = glm::ivec2(index - glm::i64vec2(key.x, key.y)) * kTileSize;
        Window part = intersection(area, {x * kTileSize, y * kTileSize, kTileSize, kTileSize});
        part.x -= shift.x;
        part.y -= shift.y;
        const Patch<Pixel> piece =
            readWithin({key.level, static_cast<std::uint32_t>(index.x & (tiles - 1)),
                        static_cast<std::uint32_t>(index.y), key.face},
                       part);
        if (piece.texels.empty()) continue;
        if (patch.texels.empty()) patch = blankPatch<Pixel>(area);
        paste(piece, part, shift, patch);
      }
    }
    return patch;
  }
  static_assert(kTileSize == 1 << 8);

  std::shared_ptr<const PackFile> file_;
  PackLayer layer_;
  std::shared_ptr<const TileSource<Pixel>> cells_;
  WarningSink warn_;
  mutable SharedCache<TileKey, Decoded> cache_{kCacheBytes};
};

}  // namespace

template <class Pixel>
std::shared_ptr<const TileSource<Pixel>> packedTiles(std::shared_ptr<const PackFile> file,
                                                     const PackLayer& layer,
                                                     std::shared_ptr<const TileSource<Pixel>> cells,
                                                     WarningSink warn) {
  return std::make_shared<PackedTiles<Pixel>>(std::move(file), layer, std::move(cells),
                                              std::move(warn));
}

template std::shared_ptr<const TileSource<float>> packedTiles(
    std::shared_ptr<const PackFile>, const PackLayer&, std::shared_ptr<const TileSource<float>>,
    WarningSink);
template std::shared_ptr<const TileSource<Rgba>> packedTiles(
    std::shared_ptr<const PackFile>, const PackLayer&, std::shared_ptr<const TileSource<Rgba>>,
    WarningSink);

}  // namespace tellurion
