#include "engine/pack/layer_job.h"

#include <bit>

#include "geo/tiling.h"
#include "io/elevation_tiles.h"

namespace tellurion {
namespace {

// A level that is this little coarser than the data is deep enough: the next costs four times more.
constexpr double kCoarsestLastLevel = 1.05;
// Towards the poles a wide layer ends sooner, once its texels are this much finer than its cells.
constexpr double kFinestParent = 0.75;
constexpr std::size_t kPageBytes = std::size_t{16} << 20;

// If they meet at both ends, the narrower of the two.
std::optional<Bounds> overlapOf(const Bounds& a, const Bounds& b) {
  std::optional<Bounds> overlap;
  const double south = std::max(a.south, b.south), north = std::min(a.north, b.north);
  for (const double turn : {-360, 0, 360}) {
    const double west = std::max(a.west, b.west + turn), east = std::min(a.east, b.east + turn);
    if (west >= east || south >= north) continue;
    const Bounds& narrower = a.east - a.west < b.east - b.west ? a : b;
    overlap = overlap ? Bounds{narrower.west, south, narrower.east, north}
                      : Bounds::between(west, south, east, north);
  }
  return overlap;
}

std::uint32_t levelFor(double rootTexelMetres, double resolutionMetres, std::uint32_t deepest) {
  const double level = std::log2(rootTexelMetres / (kCoarsestLastLevel * resolutionMetres));
  return static_cast<std::uint32_t>(std::clamp<double>(std::ceil(level), 0, deepest));
}

void planFromResolution(const Bounds& bounds, double resolution, PyramidPlan& plan) {
  const double nearestEquator = std::clamp(0.0, bounds.south, bounds.north);
  const double shrink = std::cos(std::min(std::abs(nearestEquator), 85.0) * kRadiansPerDegree);
  const std::uint32_t onCaps = levelFor(texelMetres(kRootTiles[1]), resolution,
                                        std::max(plan.maxZoom, 2U) - kRootTiles[1].zoom());
  plan.lastLevel = {levelFor(texelMetres({}) * shrink, resolution, plan.maxZoom), onCaps, onCaps};
  plan.wants = [reaches = plan.reaches, last = plan.lastLevel, resolution](const TileKey& key) {
    return key.level <= last[static_cast<int>(key.face)] && reaches(key) &&
           (key.level == 0 || texelMetres(key.parent()) > kFinestParent * resolution);
  };
}

void planFromLevels(LevelRange levels, const std::function<bool(const TileKey&)>& refines,
                    PyramidPlan& plan) {
  plan.lastLevel.fill(std::min(levels.last, std::max(plan.maxZoom, levels.first)));
  if (!plan.copied) plan.firstOwnLevel = levels.first;
  plan.wants = [reaches = plan.reaches, last = plan.lastLevel[0], refines](const TileKey& key) {
    return key.level <= last && reaches(key) && (key == TileKey() || refines(key));
  };
}

// A file stored in rows is decoded once only if a whole row of blocks stays at hand.
template <class Pixel>
std::shared_ptr<PageStore<Pixel>> pageStoreFor(std::span<const OpenedLayer> layers) {
  constexpr std::size_t kRows = 3 * (kTileSize << kBlockDepth) / 2, kMostBytes = 1 << 30;
  std::size_t bytes = kPageBytes;
  for (const OpenedLayer& layer : layers) {
    if (!isStoredInRows(layer.blockSize)) continue;
    bytes = std::max(bytes, kRows * layer.blockSize.x * sizeof(Pixel));
  }
  return std::make_shared<PageStore<Pixel>>(std::min(bytes, kMostBytes));
}

class JobMaker {
 public:
  JobMaker(std::span<const OpenedLayer> layers, const PackRequest& request, Workshop& workshop)
      : request_(request),
        workshop_(workshop),
        heightPages_(pageStoreFor<float>(layers)),
        colourPages_(pageStoreFor<Rgba>(layers)) {}

  std::optional<LayerJob> make(const OpenedLayer& opened) {
    LayerJob job;
    const bool within = opened.elevation ? describe(opened, *opened.elevation, job)
                                         : describe(opened, *opened.imagery, job);
    if (!within) return std::nullopt;
    job.inRows = isStoredInRows(opened.blockSize);
    if (opened.grid) {
      if (!resampleGrid(opened, *opened.grid, job)) return std::nullopt;
    } else if (opened.elevation) {
      job.readHeights = resample(opened, opened.elevation, job);
    } else if (opened.colours) {
      auto cells = std::make_shared<CachedGrid<Rgba>>(opened.colours, opened.blockSize,
                                                      colourPages_, ++grids_);
      job.readColours = resample(opened, tilesOfGrid(std::move(cells), workshop_.faults()), job);
    } else if (opened.store && mayCopy(*opened.store, job.plan)) {
      copy(opened, job);
    } else {
      job.readColours = resample(opened, opened.imagery, job);
    }
    return job;
  }

 private:
  template <class Pixel>
  bool describe(const OpenedLayer& opened, const TileSource<Pixel>& source, LayerJob& job) const {
    const Bounds clip = request_.bounds.value_or(Bounds());
    const std::optional<Bounds> extent = overlapOf(source.extent(), clip);
    if (!extent) return false;
    PackLayer& layer = job.layer;
    layer.kind = opened.elevation ? PackKind::kElevation : PackKind::kImagery;
    layer.bordered = true;
    layer.name = opened.summary.name;
    layer.credit = opened.summary.credit;
    layer.crs = opened.summary.crs;
    if (!opened.summary.body.empty()) layer.metadata["body"] = opened.summary.body;
    layer.extent = request_.bounds ? *extent : source.extent();
    layer.bounds =
        request_.bounds ? overlapOf(source.bounds(), clip).value_or(*extent) : source.bounds();
    layer.resolutionMetres = source.resolutionMetres();
    layer.drawnAt = opened.levels;
    job.plan.maxZoom = std::min(request_.maxLevel, opened.deepestPacked);
    job.plan.reaches = [box = *extent](const TileKey& key) {
      return overlapOf(box, boundsOf(key)).has_value();
    };
    return true;
  }

  bool resampleGrid(const OpenedLayer& opened, const OwnGrid& grid, LayerJob& job) {
    // A DEM from a pack may have been clipped already.
    const bool whole = job.layer.extent == grid.heights->layout().bounds;
    job.layer.grid = keptGrid(grid, whole ? std::nullopt : std::optional(job.layer.extent));
    job.cells =
        std::make_shared<CachedGrid<float>>(grid.heights, opened.blockSize, heightPages_, ++grids_);
    RasterLayer raster;
    raster.files = grid.files;
    raster.heights = job.cells;
    job.readHeights = resample(opened, elevationTilesOf(raster, workshop_.faults()), job);
    return job.layer.grid.has_value();
  }

  template <class Pixel>
  ReadPatch<Pixel> resample(const OpenedLayer& opened,
                            const std::shared_ptr<const TileSource<Pixel>>& source,
                            LayerJob& job) const {
    const InputSummary& summary = opened.summary;
    if (summary.zooms && !opened.grid) {
      // A tile of 512 pixels has the texels of the next level.
      const std::uint32_t extra =
          std::bit_width(std::max<unsigned>(summary.width / kTileSize, 1)) - 1;
      planFromLevels(
          {summary.zooms->first + extra, std::min(summary.zooms->last + extra, kMaxLevel)},
          [source](const TileKey& key) { return source->refines(key); }, job.plan);
    } else {
      planFromResolution(source->bounds(), source->resolutionMetres(), job.plan);
    }
    const std::optional<Bounds> clip =
        job.layer.extent == source->extent() ? std::nullopt : std::optional(job.layer.extent);
    return [source, clip, stop = workshop_.stop()](const TileKey& key, Window area) {
      if (clip) area = texelsWithin(*clip, key, area);
      return isEmpty(area) ? Patch<Pixel>() : source->read(key, area, Fidelity::kExact, stop);
    };
  }

  static bool mayCopy(const TileStore& store, const PyramidPlan& plan) {
    return store.info().format == TileFormat::kVector || store.zooms().first <= plan.maxZoom;
  }

  static void copy(const OpenedLayer& opened, LayerJob& job) {
    const StoreInfo info = opened.store->info();
    PackLayer& layer = job.layer;
    layer.bordered = false;
    layer.format = info.format;
    if (info.format == TileFormat::kVector) {
      layer.kind = PackKind::kVectors;
      const auto listed = info.metadata.find("vector_layers");
      layer.metadata["vector_layers"] = listed == info.metadata.end() ? "[]" : listed->second;
    } else {
      layer.tileSize = std::max(opened.summary.width, kTileSize);
    }
    job.copied = opened.store;
    job.plan.copied = true;
    // The coarsest vector tiles are kept even if they lie below the limit.
    job.plan.maxZoom = std::max(job.plan.maxZoom, opened.store->zooms().first);
    planFromLevels(
        opened.store->zooms(),
        [store = opened.store](const TileKey& key) {
          return key.face == Face::kMercator && store->holdsAtOrBelow(key);
        },
        job.plan);
  }

  const PackRequest& request_;
  Workshop& workshop_;
  std::shared_ptr<PageStore<float>> heightPages_;
  std::shared_ptr<PageStore<Rgba>> colourPages_;
  std::uint64_t grids_ = 0;
};

}  // namespace

std::vector<LayerJob> jobsForPack(std::span<const OpenedLayer> layers, const PackRequest& request,
                                  Workshop& workshop) {
  JobMaker maker(layers, request, workshop);
  std::vector<LayerJob> jobs;
  for (const OpenedLayer& layer : layers) {
    if (auto job = maker.make(layer)) jobs.push_back(std::move(*job));
  }
  return jobs;
}

}  // namespace tellurion
