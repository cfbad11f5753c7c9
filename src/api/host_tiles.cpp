#include "api/host_tiles.h"

#include <bit>

#include "api/bridge.h"
#include "geo/tiling.h"
#include "tiles/blend.h"
#include "tiles/stored_tiles.h"

namespace tellurion::impl {
namespace {

constexpr int kLargestTile = 1024;
constexpr int kDeepestZoom = kMaxLevel - 2;  // The largest tiles are read two levels down.

// Says which tiles there are. Their cells come from the host.
class HostPyramid final : public TileStore {
 public:
  HostPyramid(std::string name, const Bounds& bounds, std::uint32_t maxZoom)
      : name_(std::move(name)), bounds_(bounds), maxZoom_(maxZoom) {}

  LevelRange zooms() const override { return {0, maxZoom_}; }
  Bounds bounds() const override { return bounds_; }
  Bounds extent() const override { return bounds_; }
  bool holds(const TileKey& key) const override {
    return key.level <= maxZoom_ && bounds_.intersects(boundsOf(key));
  }
  bool holdsAtOrBelow(const TileKey& key) const override { return holds(key); }
  Result<Bytes> read(const TileKey& key) const override {
    return fail(ErrorKind::kInvalid, "{}: it has no encoded form.", nameOf(key));
  }
  std::string nameOf(const TileKey& key) const override {
    return fmt::format("{}, tile {}/{}/{}", name_, key.level, key.x, key.y);
  }

 private:
  std::string name_;
  Bounds bounds_;
  std::uint32_t maxZoom_;
};

std::shared_ptr<const HostPyramid> pyramidOf(const api::TileSourceInfo& info) {
  if (info.name.empty()) misuse("A tile source has no name. Give it one in info().");
  if (info.maxZoom < 0 || info.maxZoom > kDeepestZoom)
    misuse("{}: its maxZoom is {}. Give 0 to {}.", info.name, info.maxZoom, kDeepestZoom);
  if (info.tileSize < kTileSize || info.tileSize > kLargestTile ||
      !std::has_single_bit(static_cast<unsigned>(info.tileSize)))
    misuse("{}: its tileSize is {}. Give 256, 512 or 1024.", info.name, info.tileSize);
  const auto& [west, south, east, north] = info.bounds;
  const double limit = kMercatorLimit.degrees;
  if (!(std::abs(west) <= 360 && std::abs(east) <= 360 && west != east && south >= -90 &&
        north <= 90 && south < std::min(north, limit) && north > -limit)) {
    misuse("{}: its bounds, {},{},{},{}, hold no tiles. Give west, south, east and north.",
           info.name, west, south, east, north);
  }
  return std::make_shared<HostPyramid>(
      info.name, Bounds::between(west, std::max(south, -limit), east, std::min(north, limit)),
      info.maxZoom);
}

// A coarse tile reaches far past the bounds. There it is outside the data, and no void to be
// filled.
template <class Pixel>
void clip(Raster<Pixel>& cells, const TileKey& key, const Bounds& bounds) {
  const LatLon middle = bounds.centre();
  for (int i = 0; i < cells.width; ++i) {
    const LatLon place = placeInTile(key, glm::dvec2((i + 0.5) / cells.width));
    if (!bounds.contains({place.lat, middle.lon}))
      std::ranges::fill(cells.row(i), kOutsidePixel<Pixel>);
    if (bounds.contains({middle.lat, place.lon})) continue;
    for (int y = 0; y < cells.height; ++y) cells.at(i, y) = kOutsidePixel<Pixel>;
  }
}

Rgba pixelOf(api::Rgba cell) {
  return std::bit_cast<Rgba>(cell);
}

float pixelOf(float cell) {
  return std::isfinite(cell) ? cell : kVoidHeight;
}

template <class Pixel, class Cell>
OpenedLayer layerWith(std::shared_ptr<const TileSource<Pixel>> OpenedLayer::*member,
                      const std::shared_ptr<const api::TileSource<Cell>>& source, Cell blank,
                      const WarningSink& warn) {
  if (!source) misuse("A tile source is null. Leave it out.");
  const api::TileSourceInfo info = source->info();
  const auto pyramid = pyramidOf(info);
  const auto read = [source, pyramid, blank,
                     size = info.tileSize](const TileKey& key) -> Result<Raster<Pixel>> {
    Raster<Pixel> pixels(size, size);
    std::vector<Cell> cells(pixels.pixels.size(), blank);
    // This runs on a worker, which an exception would end along with the process.
    try {
      source->read({static_cast<int>(key.level), static_cast<int>(key.x), static_cast<int>(key.y)},
                   cells);
    } catch (const std::exception& error) {
      return fail(ErrorKind::kUnavailable, "{}: {}", pyramid->nameOf(key), error.what());
    } catch (...) {
      return fail(ErrorKind::kUnavailable, "{}: reading it threw.", pyramid->nameOf(key));
    }
    std::ranges::transform(cells, pixels.pixels.begin(), [](Cell cell) { return pixelOf(cell); });
    clip(pixels, key, pyramid->bounds());
    return pixels;
  };
  const auto tiles = tilesOfCells<Pixel>(pyramid, read, info.tileSize, warn);
  OpenedLayer layer{.summary = {.name = info.name,
                                .bounds = tiles->bounds(),
                                .kind = kIsHeight<Pixel> ? "elevation" : "imagery",
                                .resolutionMetres = tiles->resolutionMetres(),
                                .credit = info.credit,
                                .width = info.tileSize,
                                .height = info.tileSize,
                                .zooms = pyramid->zooms()},
                    .translucent = true,
                    .distant = info.waits};
  layer.*member = tiles;
  return layer;
}

}  // namespace

OpenedLayer layerOf(const std::shared_ptr<const api::ImagerySource>& source,
                    const WarningSink& warn) {
  return layerWith(&OpenedLayer::imagery, source, api::Rgba{0, 0, 0, 0}, warn);
}

OpenedLayer layerOf(const std::shared_ptr<const api::ElevationSource>& source,
                    const WarningSink& warn) {
  return layerWith(&OpenedLayer::elevation, source, kVoidHeight, warn);
}

}  // namespace tellurion::impl

namespace tellurion::api {

LatLon TileKey::placeAt(double u, double v) const {
  return impl::out(placeInTile({static_cast<std::uint32_t>(zoom), static_cast<std::uint32_t>(x),
                                static_cast<std::uint32_t>(y)},
                               {u, v}));
}

}  // namespace tellurion::api
