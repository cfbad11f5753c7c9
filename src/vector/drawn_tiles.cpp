#include "vector/drawn_tiles.h"

#include <chrono>
#include <cmath>
#include <set>

#include "geo/tiling.h"
#include "tiles/footprint.h"
#include "tiles/shared_cache.h"

namespace tellurion {
namespace {

// Texels are counted across the whole of a level.
using Texel = glm::vec<2, std::int64_t>;

constexpr std::size_t kCacheBytes = std::size_t{48} << 20;

// Above the first zoom, a tile is drawn from stored ones up to this many zooms below it.
constexpr std::uint32_t kDeepestGather = 3;

// An extract keeps the whole of its coarse tiles. One stands in for missing tiles this many zooms
// down; beyond that, a street map would be a blank sheet over half a continent.
constexpr std::uint32_t kFarthestStandIn = 5;

constexpr std::chrono::seconds kRetryAfter{10};

constexpr double kWidestMark = 10;  // Texels from a feature.

struct Decoded {
  std::optional<MapTile> tile;  // Nothing if it is damaged.
  // A failure of the network may pass.
  std::chrono::steady_clock::time_point retry = std::chrono::steady_clock::time_point::max();

  std::size_t bytes() const { return tile ? tile->bytes() : 0; }
};

// A stored tile, and where it lies among the texels of a level.
struct Original {
  std::shared_ptr<const Decoded> decoded;
  TileKey key;

  explicit operator bool() const { return decoded != nullptr; }
  const MapTile& tile() const { return *decoded->tile; }
  TilePlacement placement(std::uint32_t level, Texel origin) const {
    const double side = std::ldexp(kTileSize, static_cast<int>(level - key.level));
    return {glm::dvec2(key.x, key.y) * side - glm::dvec2(origin), side};
  }
};

class DrawnTiles final : public TileSource<Rgba> {
 public:
  DrawnTiles(std::shared_ptr<const TileStore> store, Cartography cartography, WarningSink warn)
      : store_(std::move(store)), cartography_(std::move(cartography)), warn_(std::move(warn)) {}

  Bounds bounds() const override { return bounds_; }
  Bounds extent() const override { return extent_; }

  // That of the usual extent, 4,096.
  double resolutionMetres() const override {
    return std::ldexp(texelMetres({}), -static_cast<int>(zooms_.last + 4)) *
           std::cos(bounds_.centre().lat.radians());
  }

  bool refines(const TileKey& key) const override {
    if (key.face != Face::kMercator) return false;
    if (key.level <= zooms_.last + 1 && store_->holdsAtOrBelow(key)) return true;
    const std::uint32_t zoom = zoomFor(key.level);
    if (zoom > key.level) return false;
    // A stand-in that showed in the parent must be replaced even where it then gives way.
    const Original original = originalOf(key.ancestorAt(zoom), kFarthestStandIn + 1);
    if (!original) return false;
    const TilePlacement placement = original.placement(key.level, cornerOf(key));
    return shows(original.tile(), placement.unitsIn(glm::dvec2(kTileSize), 2 * kWidestMark));
  }

  // Each texel is drawn from the one stored tile that it lies in, so tiles agree where they meet.
  Patch<Rgba> read(const TileKey& key, Window area, Fidelity,
                   const std::stop_token& stop) const override {
    const std::uint32_t zoom = zoomFor(key.level);
    if (key.face != Face::kMercator || zoom > key.level + kDeepestGather) return {};
    const std::int64_t world = std::int64_t{kTileSize} << key.level, side = world >> zoom;
    const Texel first = cornerOf(key) + Texel(area.x, area.y);
    Patch<Rgba> patch{.area = area, .cellMetres = texelMetres(key)};
    for (int y = 0, rows = 0; y < area.height; y += rows) {
      // Past the top and bottom of the map, in a tile's border, the outermost row repeats.
      const std::int64_t row = std::clamp<std::int64_t>(first.y + y, 0, world - 1);
      rows = row == first.y + y ? runOf(side - row % side, area.height - y) : 1;
      for (int x = 0, columns = 0; x < area.width && !stop.stop_requested(); x += columns) {
        const std::int64_t column = (first.x + x) & (world - 1);
        columns = runOf(side - column % side, area.width - x);
        const TileKey file{zoom, static_cast<std::uint32_t>(column / side),
                           static_cast<std::uint32_t>(row / side)};
        draw(file, key.level, {column, row}, {x, y, columns, rows}, patch);
      }
    }
    return patch.texels.empty() ? Patch<Rgba>{} : std::move(patch);
  }

  Result<PointSample<Rgba>> sample(LatLon place) const override {
    const TileKey key = tileAt(place, std::min(zooms_.last + 4, kMaxLevel));
    const glm::ivec2 texel(uvInTile(key, place) * double{kTileSize});
    const Patch<Rgba> patch = read(key, {texel.x, texel.y, 1, 1}, Fidelity::kExact, {});
    const Rgba colour = patch.texels.empty() ? Rgba{} : patch.texels.at(0, 0);
    return PointSample<Rgba>{colour, colour, colour.a / 255.0F, resolutionMetres()};
  }

 private:
  static Texel cornerOf(const TileKey& key) {
    return Texel(key.x, key.y) * std::int64_t{kTileSize};
  }

  static int runOf(std::int64_t inTile, int inArea) {
    return static_cast<int>(std::min<std::int64_t>({inTile, inArea, Canvas::kMaxWidth}));
  }

  bool shows(const MapTile& tile, const Envelope& box) const {
    return (tile.hasGround && cartography_.ground.a > 0) || tile.reaches(box);
  }

  // Vector tiles are made to be shown 512 pixels wide.
  std::uint32_t zoomFor(std::uint32_t level) const {
    return std::clamp(std::max(level, 1U) - 1, zooms_.first, zooms_.last);
  }

  // Draws `part` of a patch, which starts at the texel `origin` of its level.
  void draw(const TileKey& file, std::uint32_t level, Texel origin, Window part,
            Patch<Rgba>& patch) const {
    const Original original = originalOf(file, kFarthestStandIn);
    if (!original) return;
    const MapTile& tile = original.tile();
    const TilePlacement placement = original.placement(level, origin);
    if (!shows(tile, placement.unitsIn({part.width, part.height}, kWidestMark))) return;
    Canvas canvas(part.width, part.height, tile.hasGround ? cartography_.ground : Rgba{});
    const auto stylist = [&](const auto& group) { return cartography_.coatsOf(group, level); };
    paint(tile, placement, stylist, canvas);
    if (patch.texels.empty()) patch.texels = Image(patch.area.width, patch.area.height);
    canvas.copyTo(patch.texels, part.x, part.y);
  }

  // The tile itself, or else the nearest sound one above it.
  Original originalOf(const TileKey& file, std::uint32_t farthest) const {
    for (std::uint32_t up = 0; up <= farthest && file.level >= zooms_.first + up; ++up) {
      const TileKey key = file.ancestorAt(file.level - up);
      std::shared_ptr<const Decoded> decoded = cache_.find(key);
      if (!decoded && store_->holds(key)) {
        decoded = cache_.findOrMake(key, [&] { return decode(key); });
      }
      if (decoded && !decoded->tile && decoded->retry < std::chrono::steady_clock::now()) {
        decoded = std::make_shared<const Decoded>(decode(key));
        cache_.insert(key, decoded);
      }
      if (decoded && decoded->tile) return {std::move(decoded), key};
    }
    return {};
  }

  Decoded decode(const TileKey& key) const {
    const Result<Bytes> bytes = store_->read(key);
    if (!bytes) {
      Decoded failed = damaged(key, bytes.error().message);
      if (bytes.error().kind == ErrorKind::kUnavailable) {
        failed.retry = std::chrono::steady_clock::now() + kRetryAfter;
      }
      return failed;
    }
    Result<VectorTile> tile = decodeVectorTile(*bytes, std::not_fn(isLabelLayer));
    if (!tile) return damaged(key, damageTo(*store_, key, tile.error()));
    std::optional<bool> streets = isStreetMap(*tile);
    if (!streets) {
      const Original above = key.level > 0 ? originalOf(key.parent(), kMaxLevel) : Original{};
      streets = above && above.tile().isStreetMap;
    }
    if (*streets) return {MapTile::of(std::move(*tile), true)};
    // Here a layer called "places" is drawn like any other.
    const auto skipped = [](const auto& layer) { return isLabelLayer(layer.name); };
    if (std::ranges::none_of(tile->layers, skipped)) return {MapTile::of(std::move(*tile), false)};
    Result<VectorTile> whole = decodeVectorTile(*bytes);
    if (!whole) return damaged(key, damageTo(*store_, key, whole.error()));
    return {MapTile::of(std::move(*whole), false)};
  }

  Decoded damaged(const TileKey& key, const std::string& message) const {
    const std::lock_guard lock(mutex_);
    if (reported_.insert(key).second && warn_) warn_(message);
    return {};
  }

  std::shared_ptr<const TileStore> store_;
  Cartography cartography_;
  WarningSink warn_;
  LevelRange zooms_ = store_->zooms();
  Bounds bounds_ = store_->bounds();
  // A dot or a line's width reaches past the data.
  Bounds extent_ =
      grown(united(store_->extent(), bounds_), std::max(extentMetres(bounds_) / 20, 1000.0));
  mutable SharedCache<TileKey, Decoded> cache_{kCacheBytes};
  mutable std::mutex mutex_;
  mutable std::set<TileKey> reported_;
};

}  // namespace

std::shared_ptr<const TileSource<Rgba>> drawnTilesOf(std::shared_ptr<const TileStore> store,
                                                     Cartography cartography, WarningSink warn) {
  return std::make_shared<DrawnTiles>(std::move(store), std::move(cartography), std::move(warn));
}

std::string damageTo(const TileStore& store, const TileKey& key, const Error& cause) {
  return fmt::format("{}: {}. Replace or remove this tile.", store.nameOf(key), cause.message);
}

}  // namespace tellurion
