#include "tiles/stored_tiles.h"

#include <atomic>
#include <bit>
#include <cmath>
#include <unordered_map>

#include "geo/tiling.h"
#include "tiles/blend.h"
#include "tiles/codecs.h"
#include "tiles/height_encoding.h"
#include "tiles/page_cache.h"

namespace tellurion {
namespace {

// Texels are counted across the whole of a level. x wraps around.
using Texel = glm::vec<2, std::int64_t>;

// Above the first zoom, tiles are averaged from the stored ones, up to 2^this across.
constexpr int kDeepestAverage = 3;

template <class Pixel>
class StoredTiles final : public TileSource<Pixel> {
 public:
  StoredTiles(std::shared_ptr<const TileStore> store, CellsOfTile<Pixel> cells, int tileSize,
              WarningSink warn)
      : store_(std::move(store)),
        cells_(std::move(cells)),
        tileSize_(tileSize),
        sizeLevels_(std::countr_zero(static_cast<unsigned>(tileSize / kTileSize))),
        firstLevel_(store_->zooms().first + sizeLevels_),

        warn_(std::move(warn)) {
    // A small store is averaged all the way up.
    const double tilesAcross =
        extentMetres(extent_) / (tileSize_ * cellMetres(extent_.centre(), store_->zooms().first));
    if (tilesAcross > 1 << kDeepestAverage && store_->zooms().first > kDeepestAverage) {
      firstAveraged_ = store_->zooms().first - kDeepestAverage + sizeLevels_;
    }
    // Deeper zooms may reach farther than the first.
    extent_ = united(extent_, bounds_);
  }

  Bounds bounds() const override { return bounds_; }
  Bounds extent() const override { return extent_; }

  double resolutionMetres() const override {
    return cellMetres(bounds_.centre(), store_->zooms().last);
  }

  bool refines(const TileKey& key) const override {
    return key.face == Face::kMercator && store_->holdsAtOrBelow(fileOf(key));
  }

  Patch<Pixel> read(const TileKey& key, Window area, Fidelity,
                    const std::stop_token& stop) const override {
    if (key.face != Face::kMercator) return {};
    Patch<Pixel> patch{.area = area};
    const Texel first = Texel(key.x, key.y) * std::int64_t{kTileSize} + Texel(area.x, area.y);
    anticipate(key.level, first, {area.width, area.height}, stop);
    if (stop.stop_requested()) return {};
    patch.texels = gather(key.level, first, area.width, area.height);
    if (patch.texels.empty()) return {};
    TileKey file = fileOf(key);
    while (file.level > store_->zooms().first && !store_->holds(file)) file = file.parent();
    patch.cellMetres =
        cellMetres(placeInTile(key, {0.5, 0.5}), std::max(file.level, store_->zooms().first));
    return patch;
  }

  Result<PointSample<Pixel>> sample(LatLon place) const override {
    PointSample<Pixel> sample{.nearest = kOutsidePixel<Pixel>};
    if (faceAt(place) != Face::kMercator) return sample;
    TileKey file = tileAt(place, store_->zooms().last);
    for (; !store_->holds(file); file = file.parent()) {
      if (file.level == store_->zooms().first) return sample;
    }
    const glm::dvec2 inFile = uvInTile(file, place) * static_cast<double>(tileSize_) - 0.5;
    const glm::dvec2 corner(std::floor(inFile.x), std::floor(inFile.y));
    const glm::vec2 fraction(inFile - corner);
    const Raster<Pixel> four =
        gather(file.level + sizeLevels_,
               Texel(file.x, file.y) * std::int64_t{tileSize_} + Texel(corner), 2, 2);
    if (std::optional<Error> fault = faultOf(file)) return tl::unexpected(std::move(*fault));

    const Blender<Pixel> blender;
    const Float4 blend = bilinear([&](int x, int y) { return blender.blendOf(four.at(x, y)); },
                                  fraction.x, fraction.y);
    return PointSample<Pixel>{four.at(fraction.x >= 0.5F, fraction.y >= 0.5F),
                              blender.pixelOf(blend), blend[3], cellMetres(place, file.level)};
  }

 private:
  // The stored tile that has the texels of `key`.
  TileKey fileOf(const TileKey& key) const {
    return key.ancestorAt(key.level - std::min(key.level, sizeLevels_));
  }

  double cellMetres(LatLon place, std::uint32_t zoom) const {
    return std::ldexp(texelMetres({}), -static_cast<int>(zoom + sizeLevels_)) *
           std::cos(place.lat.radians());
  }

  // Tells the store of the tiles that gather() will read.
  void anticipate(std::uint32_t level, Texel first, Texel size, const std::stop_token& stop) const {
    if (level < firstLevel_ || level - sizeLevels_ > store_->zooms().last) return;
    const std::uint32_t zoom = level - sizeLevels_;
    const std::int64_t bits = std::countr_zero(static_cast<unsigned>(tileSize_));
    const std::int64_t most = (std::int64_t{1} << zoom) - 1;
    const Texel low = first >> bits, high = (first + size - Texel(1)) >> bits;
    std::vector<TileKey> files;
    for (std::int64_t y = std::max<std::int64_t>(low.y, 0); y <= std::min(high.y, most); ++y) {
      for (std::int64_t x = low.x; x <= high.x; ++x) {
        files.push_back(
            {zoom, static_cast<std::uint32_t>(x & most), static_cast<std::uint32_t>(y)});
      }
    }
    store_->anticipate(files, stop);
  }

  // Empty if there is no data at all.
  Raster<Pixel> gather(std::uint32_t level, Texel first, int width, int height) const {
    const int size = level < firstLevel_ ? kTileSize : tileSize_;
    const int bits = std::countr_zero(static_cast<unsigned>(size));
    const std::int64_t pages = (std::int64_t{kTileSize} << level) >> bits;
    Raster<Pixel> texels(width, height, kOutsidePixel<Pixel>);
    bool any = false;
    for (int y = 0, rows = 0; y < height; y += rows) {
      // Past the top and bottom of the map, in a tile's border, the outermost row repeats.
      const std::int64_t row = std::clamp<std::int64_t>(first.y + y, 0, pages * size - 1);
      const int top = static_cast<int>(row & (size - 1));
      rows = row == first.y + y ? std::min(size - top, height - y) : 1;
      for (int x = 0, columns = 0; x < width; x += columns) {
        const std::int64_t column = (first.x + x) & (pages * size - 1);
        const int left = static_cast<int>(column & (size - 1));
        columns = std::min(size - left, width - x);
        const TileKey page{level, static_cast<std::uint32_t>(column >> bits),
                           static_cast<std::uint32_t>(row >> bits)};
        any |= copyPage(page, {left, top, columns, rows}, texels, x, y) ||
               magnify(level, {column, row}, {x, y, columns, rows}, texels);
      }
    }
    return any ? std::move(texels) : Raster<Pixel>();
  }

  // A page is a stored tile or an average of some, named by the level at which it is read.
  bool copyPage(const TileKey& page, Window part, Raster<Pixel>& to, int x, int y) const {
    if (page.level >= firstLevel_) {
      const TileKey file{page.level - sizeLevels_, page.x, page.y};
      const auto decoded = [&] { return decode(file); };
      return store_->holds(file) && copyOrForget(page, decoded, part, to, x, y);
    }
    const auto average = [&] {
      const Texel first = Texel(page.x, page.y) * (2 * std::int64_t{kTileSize});
      anticipate(page.level + 1, first, Texel(std::int64_t{2} * kTileSize), {});
      return halved(gather(page.level + 1, first, 2 * kTileSize, 2 * kTileSize));
    };
    return page.level >= firstAveraged_ && store_->holdsAtOrBelow(fileOf(page)) &&
           copyOrForget(page, average, part, to, x, y);
  }

  // A page made during an outage may lack what a later try will get, so it is not kept.
  template <class Make>
  bool copyOrForget(const TileKey& page, Make make, Window part, Raster<Pixel>& to, int x,
                    int y) const {
    const std::uint64_t before = outages_;
    const bool copied = pages_.copy(page, make, part, to, x, y);
    if (outages_ != before) pages_.forget(page);
    return copied;
  }

  // Fills `part` of `to`, which starts at the texel `first`, from the level above.
  bool magnify(std::uint32_t level, Texel first, Window part, Raster<Pixel>& to) const {
    if (level <= firstLevel_) return false;
    const Texel coarseFirst((first.x >> 1) - 1, (first.y >> 1) - 1);
    const Raster<Pixel> coarse =
        gather(level - 1, coarseFirst, part.width / 2 + 3, part.height / 2 + 3);
    if (coarse.empty()) return false;
    const glm::ivec2 offset(first - coarseFirst * std::int64_t{2});
    const Blender<Pixel> blender;
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x) {
        const glm::ivec2 fine = offset + glm::ivec2(x, y), nearest = fine / 2;
        const glm::ivec2 towards = fine % 2 * 2 - 1;
        const auto at = [&](int dx, int dy) {
          return blender.blendOf(coarse.at(nearest.x + dx * towards.x, nearest.y + dy * towards.y));
        };
        const Pixel own = coarse.at(nearest.x, nearest.y);
        to.at(part.x + x, part.y + y) =
            isKnown(own) ? blender.pixelOf(bilinear(at, 0.25F, 0.25F)) : own;
      }
    }
    return true;
  }

  // Empty if it is broken.
  Raster<Pixel> decode(const TileKey& file) const {
    if (const auto fault = faultOf(file); fault && fault->kind != ErrorKind::kUnavailable)
      return {};
    Result<Raster<Pixel>> cells = cells_(file);
    if (cells && (cells->width != tileSize_ || cells->height != tileSize_)) {
      cells = fail(ErrorKind::kInvalid,
                   "{}: it is {} × {} pixels, where the other tiles are {} a side. Make the tiles "
                   "again, all of one size.",
                   store_->nameOf(file), cells->width, cells->height, tileSize_);
    }
    setFault(file, cells);
    if (cells) return std::move(*cells);
    if (warn_) warn_(cells.error().message);
    return {};
  }

  void setFault(const TileKey& file, const Result<Raster<Pixel>>& cells) const {
    const std::lock_guard lock(mutex_);
    faults_.erase(file);
    if (cells) return;
    faults_.emplace(file, cells.error());
    if (cells.error().kind == ErrorKind::kUnavailable) ++outages_;
  }

  std::optional<Error> faultOf(const TileKey& file) const {
    const std::lock_guard lock(mutex_);
    const auto found = faults_.find(file);
    return found == faults_.end() ? std::nullopt : std::optional(found->second);
  }

  std::shared_ptr<const TileStore> store_;
  CellsOfTile<Pixel> cells_;
  int tileSize_;
  std::uint32_t sizeLevels_;  // A tile of 512 pixels is read one level below its zoom.
  std::uint32_t firstLevel_;
  std::uint32_t firstAveraged_ = 0;
  Bounds bounds_ = store_->bounds();
  Bounds extent_ = store_->extent();
  WarningSink warn_;
  mutable PageCache<Pixel> pages_{tileSize_};
  mutable std::mutex mutex_;
  mutable std::unordered_map<TileKey, Error> faults_;
  mutable std::atomic<std::uint64_t> outages_ = 0;
};

}  // namespace

template <class Pixel>
std::shared_ptr<const TileSource<Pixel>> tilesOfStore(std::shared_ptr<const TileStore> store,
                                                      TileKind kind, int tileSize,
                                                      WarningSink warn) {
  const auto decoded = [=, &from = *store](const TileKey& key) {
    return readTileImage(from, key).map([&](Image&& image) -> Raster<Pixel> {
      if constexpr (kIsHeight<Pixel>) {
        return decodeHeights(image, kind);
      } else {
        return std::move(image);
      }
    });
  };
  return tilesOfCells<Pixel>(std::move(store), decoded, tileSize, std::move(warn));
}

template <class Pixel>
std::shared_ptr<const TileSource<Pixel>> tilesOfCells(std::shared_ptr<const TileStore> store,
                                                      CellsOfTile<Pixel> cells, int tileSize,
                                                      WarningSink warn) {
  return std::make_shared<StoredTiles<Pixel>>(std::move(store), std::move(cells), tileSize,
                                              std::move(warn));
}

template std::shared_ptr<const TileSource<float>> tilesOfCells(std::shared_ptr<const TileStore>,
                                                               CellsOfTile<float>, int,
                                                               WarningSink);
template std::shared_ptr<const TileSource<Rgba>> tilesOfCells(std::shared_ptr<const TileStore>,
                                                              CellsOfTile<Rgba>, int, WarningSink);
template std::shared_ptr<const TileSource<float>> tilesOfStore(std::shared_ptr<const TileStore>,
                                                               TileKind, int, WarningSink);
template std::shared_ptr<const TileSource<Rgba>> tilesOfStore(std::shared_ptr<const TileStore>,
                                                              TileKind, int, WarningSink);

Result<Image> readTileImage(const TileStore& store, const TileKey& key) {
  const Result<Bytes> bytes = store.read(key);
  if (!bytes) return failure(bytes);
  Result<Image> image = decodeImage(*bytes);
  if (image) return image;
  return fail(image.error().kind, "{}: {}. Replace or remove this tile.", store.nameOf(key),
              image.error().message);
}

}  // namespace tellurion
