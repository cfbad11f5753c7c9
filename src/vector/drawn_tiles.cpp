#include "vector/drawn_tiles.h"

#include <cmath>

#include "geo/tiling.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

// Texels are counted across the whole of a level.
using Texel = glm::vec<2, std::int64_t>;

// Above the first zoom, a tile is drawn from stored ones up to this many zooms below it.
constexpr std::uint32_t kDeepestGather = 3;

// An extract keeps the whole of its coarse tiles. One stands in for missing tiles this many zooms
// down; beyond that, a street map would be a blank sheet over half a continent.
constexpr std::uint32_t kFarthestStandIn = 5;

constexpr double kWidestMark = 10;  // Texels from a feature that lies on no ground.

Texel cornerOf(const TileKey& key) {
  return Texel(key.x, key.y) * std::int64_t{kTileSize};
}

// Where a stored tile lies from the texel `origin` of a level.
TilePlacement placementOf(const TileKey& file, std::uint32_t level, Texel origin) {
  const double side = std::ldexp(kTileSize, static_cast<int>(level) - static_cast<int>(file.level));
  return {glm::dvec2(file.x, file.y) * side - glm::dvec2(origin), side};
}

int runOf(std::int64_t inTile, int inArea) {
  return static_cast<int>(std::min<std::int64_t>({inTile, inArea, Canvas::kMaxWidth}));
}

class DrawnTiles final : public TileSource<Rgba> {
 public:
  DrawnTiles(std::shared_ptr<const MapTiles> tiles, Cartography cartography)
      : tiles_(std::move(tiles)), cartography_(std::move(cartography)) {}

  Bounds bounds() const override { return bounds_; }
  Bounds extent() const override { return extent_; }

  // That of the usual extent, 4,096.
  double resolutionMetres() const override {
    return std::ldexp(texelMetres({}), -static_cast<int>(zooms_.last + 4)) *
           std::cos(bounds_.centre().lat.radians());
  }

  bool refines(const TileKey& key) const override {
    if (key.face != Face::kMercator) return false;
    if (key.level <= zooms_.last && store_.holdsAtOrBelow(key)) return true;
    const std::uint32_t zoom = zoomFor(key.level);
    if (zoom > key.level) return false;
    // A stand-in that showed in the parent must be replaced even where it then gives way.
    const auto [tile, file] = tiles_->atOrAbove(key.ancestorAt(zoom), kFarthestStandIn + 1);
    if (!tile) return false;
    const TilePlacement placement = placementOf(file, key.level, cornerOf(key));
    return hasGround(*tile) ||
           tile->hasDetailIn(placement.unitsIn(glm::dvec2(kTileSize), 2 * kWidestMark));
  }

  // Each texel is drawn from the one stored tile that it lies in, so tiles agree where they meet.
  Patch<Rgba> read(const TileKey& key, Window area, Fidelity,
                   const std::stop_token& stop) const override {
    const std::uint32_t zoom = zoomFor(key.level);
    if (key.face != Face::kMercator || zoom > key.level + kDeepestGather) return {};
    const std::int64_t world = std::int64_t{kTileSize} << key.level, side = world >> zoom;
    const Texel first = cornerOf(key) + Texel(area.x, area.y);
    std::vector<Part> parts;
    std::vector<TileKey> files;
    for (int y = 0, rows = 0; y < area.height; y += rows) {
      // Past the top and bottom of the map, in a tile's border, the outermost row repeats.
      const std::int64_t row = std::clamp<std::int64_t>(first.y + y, 0, world - 1);
      rows = row == first.y + y ? runOf(side - row % side, area.height - y) : 1;
      for (int x = 0, columns = 0; x < area.width; x += columns) {
        const std::int64_t column = (first.x + x) & (world - 1);
        columns = runOf(side - column % side, area.width - x);
        parts.push_back({{column, row}, {x, y, columns, rows}});
        files.push_back({zoom, static_cast<std::uint32_t>(column / side),
                         static_cast<std::uint32_t>(row / side)});
      }
    }
    store_.anticipate(tiles_->unread(files), stop);
    Patch<Rgba> patch{.area = area, .cellMetres = texelMetres(key)};
    for (std::size_t i = 0; i < parts.size() && !stop.stop_requested(); ++i) {
      draw(files[i], key.level, parts[i], patch);
    }
    return patch.texels.empty() ? Patch<Rgba>{} : std::move(patch);
  }

  Result<PointSample<Rgba>> sample(LatLon place) const override {
    const TileKey key = tileAt(place, std::min(zooms_.last + 4, kMaxLevel));
    const glm::ivec2 texel(uvInTile(key, place) * double{kTileSize});
    const Patch<Rgba> patch = read(key, {texel.x, texel.y, 1, 1}, Fidelity::kExact, {});
    const Rgba colour = patch.texels.empty() ? Rgba{} : patch.texels.at(0, 0);
    return PointSample<Rgba>{colour, colour, static_cast<float>(colour.a) / 255,
                             resolutionMetres()};
  }

 private:
  // A window of a patch, which starts at the texel `origin` of its level.
  struct Part {
    Texel origin;
    Window window;
  };

  bool hasGround(const MapTile& tile) const {
    return tile.isStreetMap && cartography_.ground.a > 0;
  }

  // Vector tiles are made to be shown 512 pixels wide.
  std::uint32_t zoomFor(std::uint32_t level) const {
    return std::clamp(std::max(level, 1U) - 1, zooms_.first, zooms_.last);
  }

  void draw(const TileKey& wanted, std::uint32_t level, Part part, Patch<Rgba>& patch) const {
    const auto [tile, file] = tiles_->atOrAbove(wanted, kFarthestStandIn);
    if (!tile) return;
    TilePlacement placement = placementOf(file, level, part.origin);
    Window& window = part.window;
    if (tile->extract) {
      const glm::dvec2 size(window.width, window.height);
      const glm::ivec2 low(glm::clamp(glm::floor(placement.pixelOf(tile->extract->low)), {}, size));
      const glm::ivec2 high(
          glm::clamp(glm::ceil(placement.pixelOf(tile->extract->high)), {}, size));
      window = {window.x + low.x, window.y + low.y, high.x - low.x, high.y - low.y};
      placement.corner -= low;
    }
    if (isEmpty(window)) return;
    const Envelope reach = placement.unitsIn({window.width, window.height}, kWidestMark);
    if (!hasGround(*tile) && !tile->reaches(reach)) return;
    Canvas canvas(window.width, window.height, tile->isStreetMap ? cartography_.ground : Rgba{});
    const auto stylist = [&](const auto& group) { return cartography_.coatsOf(group, level); };
    paint(*tile, placement, stylist, canvas);
    if (patch.texels.empty()) patch.texels = Image(patch.area.width, patch.area.height);
    canvas.copyTo(patch.texels, window.x, window.y);
  }

  std::shared_ptr<const MapTiles> tiles_;
  const TileStore& store_ = tiles_->store();
  Cartography cartography_;
  LevelRange zooms_ = store_.zooms();
  Bounds bounds_ = store_.bounds();
  // A dot or a line's width reaches past the data.
  Bounds extent_ =
      grown(united(store_.extent(), bounds_), std::max(extentMetres(bounds_) / 20, 1000.0));
};

}  // namespace

std::shared_ptr<const TileSource<Rgba>> drawnTilesOf(std::shared_ptr<const MapTiles> tiles,
                                                     Cartography cartography) {
  return std::make_shared<DrawnTiles>(std::move(tiles), std::move(cartography));
}

}  // namespace tellurion
