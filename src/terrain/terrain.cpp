#include "terrain/terrain.h"

#include "terrain/skirts.h"

namespace tellurion {
namespace {

constexpr MslHeight kDeepestSeaFloor{-11000};

// A tile that is wanted and not resident.
struct Lack {
  TileRequest request;
  std::size_t rank;
  enum class Need : std::uint8_t { kView, kSide, kMargin } need;
};

TileDetail detailOf(const TileDetail& detail) {
  return detail;
}

TileDetail detailOf(const std::shared_ptr<const HeightTile>& heights) {
  return heights->detail();
}

std::optional<float> seaLevelOf(const TileDetail& /*imagery*/) {
  return std::nullopt;
}

std::optional<float> seaLevelOf(const std::shared_ptr<const HeightTile>& heights) {
  return heights->water().seaLevel;
}

// Wants beyond the pool's capacity are dropped, so that whatever is requested will find a slot.
template <class Value>
void markWants(SlotPool<Value>& pool, const Wants& wants, TileContent kind,
               std::vector<Lack>& lacks, std::optional<float> seaLevel = {}) {
  pool.beginFrame();
  for (std::size_t rank = 0; rank < std::min(wants.tiles.size(), pool.capacity()); ++rank) {
    const Want& want = wants.tiles[rank];
    const auto* entry = pool.want(want.key, rank);
    if (entry == nullptr || detailOf(entry->value).fidelity < want.fidelity ||
        seaLevelOf(entry->value) != seaLevel) {
      const Lack::Need need = rank < wants.inView                  ? Lack::Need::kView
                              : rank < wants.inView + wants.beside ? Lack::Need::kSide
                                                                   : Lack::Need::kMargin;
      lacks.push_back({{want.key, kind, want.fidelity, seaLevel}, rank, need});
    }
  }
}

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
  const glm::dvec2 shift = request.jitter * whole.pixelMetres(1);
  whole.low += shift;
  whole.high += shift;
  return request.part ? whole.part(*request.part) : whole;
}

Terrain::Terrain(std::shared_ptr<const TileProvider> provider, const Body& body,
                 TileUploader& uploader, TerrainOptions options)
    : body_(body),
      uploader_(uploader),
      options_(std::move(options)),
      meshes_(body, uploader),
      sides_(body, uploader, options_.pools.meshes),
      streamer_(std::move(provider), body, options_.streaming) {}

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
    while (plan(next).lackingInView > 0) {
      betweenSteps();
      streamer_.waitForTiles();
      uploadArrivals(Instant::max());
    }
    TerrainFrame frame = frameFor(next, Instant::max());
    if (frame.complete) return frame;
    next.camera = frame.camera;
  }
}

void Terrain::uploadArrivals(Instant deadline) {
  // Each waits in staging memory, which stays as large as it has ever had to be.
  constexpr int kMostAtOnce = 12;
  for (int i = 0; i < kMostAtOnce && (i == 0 || options_.clock() < deadline); ++i) {
    const std::optional<DecodedTile> tile = streamer_.take();
    if (!tile) return;
    ++arrivals_;
    const TileKey& key = tile->request.key;
    const std::size_t rank = ranks_[static_cast<std::size_t>(tile->request.kind)].at(key);
    if (tile->heights) {
      auto& entry = *resident_.heights.claim(key, rank);
      entry.value = tile->heights;
      uploader_.uploadHeights(entry.slot, *tile->heights, tile->texture);
    } else {
      auto& entry = *resident_.imagery.claim(key, rank);
      entry.value = tile->detail;
      uploader_.uploadImagery(entry.slot, tile->texture);
    }
  }
}

Terrain::Plan Terrain::plan(const TerrainRequest& request) {
  const View view = viewOf(request, body_.ellipsoid);
  SelectionOptions options{.exaggeration = view.orthographic ? 0 : request.exaggeration,
                           .margin = request.margin,
                           .meshErrorPixels = request.meshErrorPixels,
                           .maxDrawn = options_.pools.meshes};
  if (options_.streaming.drainSea) options.lowestGround = kDeepestSeaFloor;
  Selection selection = selectTiles({&view, 1}, body_.ellipsoid, resident_, options);
  // A request without side views leaves them be, since the next may well ask for them again.
  if (!request.sides.empty()) {
    SelectionOptions beside = options;
    beside.exaggeration = request.exaggeration;
    beside.viewerHeight = request.camera.position.height.metres;
    sides_.select(request.sides, resident_, arrivals_, beside);
    sides_.addWants(selection);
  }
  const PoolLimits& limits = options_.pools;
  resident_.imagery.reserve(slotsFor(selection.imagery.tiles.size(), limits.imagery));
  resident_.heights.reserve(slotsFor(selection.heights.tiles.size(), limits.heights));
  meshes_.reserve(slotsFor(selection.draw.size() + selection.margin.size(), limits.meshes));

  std::vector<Lack> lacks;
  markWants(resident_.heights, selection.heights, TileContent::kHeights, lacks, request.seaLevel);
  markWants(resident_.imagery, selection.imagery, TileContent::kImagery, lacks);
  std::ranges::stable_sort(lacks, {}, [](const Lack& lack) {
    return std::tuple(lack.need, lack.request.fidelity, lack.request.key.level);
  });
  // An exact read of a large file is slow, so it yields the workers to any draft of the view.
  const auto shows = [](const Lack& lack) { return lack.need != Lack::Need::kMargin; };
  const bool draftsFirst = !lacks.empty() && lacks[0].need == Lack::Need::kView &&
                           lacks[0].request.fidelity == Fidelity::kDraft;
  std::vector<TileRequest> requests;
  for (auto& ranks : ranks_) ranks.clear();
  for (const Lack& lack : lacks) {
    if (draftsFirst && lack.request.fidelity == Fidelity::kExact) continue;
    requests.push_back(lack.request);
    ranks_[static_cast<std::size_t>(lack.request.kind)].emplace(lack.request.key, lack.rank);
  }
  streamer_.request(requests);

  const bool limited = selection.limited ||
                       selection.imagery.inView > resident_.imagery.capacity() ||
                       selection.heights.inView > resident_.heights.capacity();
  return {view,
          options.exaggeration,
          std::move(selection),
          static_cast<int>(std::ranges::count_if(lacks, shows)),
          !lacks.empty(),
          limited};
}

TerrainFrame Terrain::frameFor(TerrainRequest request, Instant deadline) {
  // One mesh is built even after a stall, so that every frame makes progress.
  bool first = true;
  const auto hasTime = [&] { return std::exchange(first, false) || options_.clock() < deadline; };
  while (true) {
    const Plan planned = plan(request);
    MeshPool::Update meshes = meshes_.update(planned.selection, resident_, hasTime);
    if (!copySkirts(previous_.get(), planned.exaggeration, meshes.tiles)) {
      fitSkirts(meshes.tiles, planned.exaggeration, body_.ellipsoid);
    }
    std::vector<std::shared_ptr<const HeightTile>> nearby;
    for (const Want& want : planned.selection.heights.tiles) {
      if (const auto* entry = resident_.heights.find(want.key)) nearby.push_back(entry->value);
    }
    SideTiles::Update sides{.fresh = true};
    if (!request.sides.empty()) {
      // They have a budget of their own, or a moving picture would never leave them any.
      const auto budget = std::chrono::duration_cast<Instant::duration>(options_.frameBudget / 2);
      deadline = std::max(deadline, options_.clock() + budget);
      first = true;
      sides = sides_.update(resident_, hasTime);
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
            .tilesLoading = planned.lackingInView,
            .complete = planned.lackingInView == 0 && meshes.viewFresh && sides.fresh,
            .busy = !meshesFresh || streamer_.hasReadyTile(),
            .idle = !planned.lackingAny && meshesFresh,
            .limited = planned.limited};
  }
}

}  // namespace tellurion
