#include "terrain/terrain.h"

#include "terrain/skirts.h"

namespace tellurion {
namespace {

constexpr MslHeight kDeepestSeaFloor{-11000};

// Most frames draw the same shapes as the one before, and so need the same skirts.
bool copySkirts(const Snapshot* from, double exaggeration, std::vector<DrawnTile>& tiles) {
  if (from == nullptr || from->exaggeration() != exaggeration ||
      !std::ranges::equal(from->tiles(), tiles, {}, &DrawnTile::shape, &DrawnTile::shape)) {
    return false;
  }
  for (std::size_t i = 0; i < tiles.size(); ++i)
    tiles[i].skirtMetres = from->tiles()[i].skirtMetres;
  return true;
}

}  // namespace

View viewOf(const TerrainRequest& request, const Ellipsoid& ellipsoid) {
  if (request.mercator) return viewOf(*request.mercator);
  View whole = viewOf(request.camera, request.size, ellipsoid);
  if (request.lens) {
    whole.low = request.lens->low;
    whole.high = request.lens->high;
    whole.orthographic |= request.lens->orthographic;
  }
  const glm::dvec2 shift = request.jitter * whole.pixelMetres(1);
  whole.low += shift;
  whole.high += shift;
  return request.part ? whole.part(*request.part) : whole;
}

Terrain::Terrain(std::shared_ptr<const TileProvider> provider, const Body& body,
                 TileUploader& uploader, const TerrainOptions& options)
    : Terrain(std::make_shared<TileCache>(std::move(provider), body, uploader, options.streaming,
                                          options.pools),
              body, uploader, options) {}

Terrain::Terrain(std::shared_ptr<TileCache> cache, const Body& body, TileUploader& uploader,
                 TerrainOptions options)
    : body_(body),
      options_(std::move(options)),
      cache_(std::move(cache)),
      view_(cache_->join()),
      meshes_(body, uploader, view_ * SideTiles::kSlotsPerView),
      sides_(body, uploader, options_.pools.meshes, view_ * SideTiles::kSlotsPerView) {}

TerrainFrame Terrain::update(const TerrainRequest& request) {
  // Uploads leave half of the budget to meshes.
  const auto half = std::chrono::duration_cast<Instant::duration>(options_.frameBudget / 2);
  const Instant start = options_.clock();
  uploadArrivals(start + half);
  return frameFor(request, start + 2 * half);
}

TerrainFrame Terrain::complete(const TerrainRequest& request,
                               const std::function<void()>& betweenSteps) {
  TerrainRequest next = request;
  while (true) {
    // Meshes wait for their final heights, since nothing is drawn until then.
    while (plan(next).lacking.inView > 0) {
      betweenSteps();
      cache_->waitForTiles();
      uploadArrivals(Instant::max());
    }
    TerrainFrame frame = frameFor(next, Instant::max());
    if (frame.complete) return frame;
    next.camera = frame.camera;
  }
}

void Terrain::uploadArrivals(Instant deadline) {
  cache_->uploadArrivals([&] { return options_.clock() < deadline; });
}

Terrain::Plan Terrain::plan(const TerrainRequest& request) {
  const View view = viewOf(request, body_.ellipsoid);
  const ResidentTiles& resident = cache_->resident();
  const bool flat = request.mercator || request.camera.projection == Projection::kMap;
  SelectionOptions options{.exaggeration = flat ? 0 : request.exaggeration,
                           .margin = request.margin,
                           .meshErrorPixels = request.meshErrorPixels,
                           .maxDrawn = options_.pools.meshes};
  if (options_.streaming.drainSea) options.lowestGround = kDeepestSeaFloor;
  Selection selection = selectTiles({&view, 1}, body_.ellipsoid, resident, options);
  // A request without side views leaves them be, since the next may well ask for them again.
  if (!request.sides.empty()) {
    SelectionOptions beside = options;
    beside.exaggeration = request.exaggeration;
    beside.viewerHeight = request.camera.position.height.metres;
    sides_.select(request.sides, resident, cache_->arrivals(), beside);
    sides_.addWants(selection);
  }
  meshes_.reserve(slotsFor(selection.draw.size() + selection.margin.size(), options_.pools.meshes));
  const TileCache::Shortage lacking = cache_->want(view_, selection, request.seaLevel);
  return {view, options.exaggeration, std::move(selection), lacking};
}

TerrainFrame Terrain::frameFor(TerrainRequest request, Instant deadline) {
  // One mesh is built even after a stall, so that every frame makes progress.
  bool first = true;
  const ResidentTiles& resident = cache_->resident();
  const auto hasTime = [&] { return std::exchange(first, false) || options_.clock() < deadline; };
  while (true) {
    const Plan planned = plan(request);
    MeshPool::Update meshes = meshes_.update(planned.selection, resident, hasTime);
    if (!copySkirts(previous_.get(), planned.exaggeration, meshes.tiles)) {
      fitSkirts(meshes.tiles, planned.exaggeration, body_.ellipsoid);
    }
    std::vector<std::shared_ptr<const HeightTile>> nearby;
    for (const Want& want : planned.selection.heights.tiles) {
      if (const auto* entry = resident.heights.find(want.key)) nearby.push_back(entry->value);
    }
    SideTiles::Update sides{.fresh = true};
    if (!request.sides.empty()) {
      // They have a budget of their own, or a moving picture would never leave them any.
      const auto budget = std::chrono::duration_cast<Instant::duration>(options_.frameBudget / 2);
      deadline = std::max(deadline, options_.clock() + budget);
      first = true;
      sides = sides_.update(resident, hasTime);
    }
    previous_ = std::make_shared<const Snapshot>(planned.view, body_, planned.exaggeration,
                                                 std::move(meshes.tiles), std::move(nearby),
                                                 std::move(sides.sides));

    // A raised eye selects other tiles, which may stand higher still. The slack ends that.
    constexpr double kSlackMetres = 0.05;
    Geodetic& eye = request.camera.position;
    const double lowest = previous_->floorAt(eye.place).metres + kEyeClearanceMetres;
    if (!planned.view.orthographic && eye.height.metres < lowest - kSlackMetres) {
      eye.height = EllipsoidHeight(lowest);
      continue;
    }
    const bool meshesFresh = meshes.viewFresh && meshes.marginFresh && sides.fresh;
    return {.camera = request.camera,
            .snapshot = previous_,
            .tilesLoading = planned.lacking.inView,
            .complete = planned.lacking.inView == 0 && meshes.viewFresh && sides.fresh,
            .busy = !meshesFresh || cache_->hasReadyTile(),
            .idle = !planned.lacking.any && meshesFresh,
            .limited = planned.selection.limited || planned.lacking.limited};
  }
}

}  // namespace tellurion
