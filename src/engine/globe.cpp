#include "engine/globe.h"

#include <system_error>

#include "base/system.h"
#include "engine/picture_notes.h"
#include "engine/poster/shot.h"
#include "engine/rings/ring_watcher.h"
#include "engine/space_source.h"
#include "engine/staging.h"
#include "render/renderer.h"
#include "render/water/sea_level.h"
#include "scene/animation.h"
#include "terrain/terrain.h"

namespace tellurion {
namespace {

// Loaded on each side of a live view, as a fraction of its size, so that turning shows no gaps.
constexpr double kPrefetchMargin = 0.08;

// The renderer throws when the device fails or there is no font; callers get a result.
template <class Work>
auto guarded(Work work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::system_error& error) {
    return fail(ErrorKind::kUnavailable,
                "The graphics device failed ({}). Try a smaller picture or a lower quality, or "
                "update the driver.",
                error.what());
  } catch (const tl::bad_expected_access<Error>& refusal) {
    return tl::unexpected(refusal.error());
  }
}

FrameReport reportOf(const TerrainFrame& frame) {
  return {.camera = frame.camera,
          .surface = frame.snapshot,
          .complete = frame.complete,
          .busy = frame.busy,
          .idle = frame.idle,
          .limited = frame.limited,
          .tilesLoading = frame.tilesLoading,
          .tiles = static_cast<int>(frame.snapshot->tiles().size()),
          .triangles = frame.snapshot->triangles()};
}

}  // namespace

struct Globe::State {
  State(World opened, GlobeOptions asked, std::unique_ptr<Renderer> made)
      : given(std::move(opened)),
        world(given),
        options(std::move(asked)),
        renderer(std::move(made)) {
    rings.emplace(surveyorOf(world), RingWatcher::Options{options.onTileReady, options.warn});
    if (options.keepsDepth) renderer->keepDepth();
  }

  // Draining the sea changes every tile's heights, so the terrain starts afresh.
  Terrain& terrainFor(const Picture& picture) {
    if (!terrain || drained != picture.drainSea) {
      drained = picture.drainSea;
      terrain.reset();
      const TerrainOptions chosen{
          .streaming = {.drainSea = drained, .onTileReady = options.onTileReady}};
      if (auto cache = tiles->cache.lock()) {
        // A second cache would overwrite the first's slots.
        if (tiles->layers != world.layers.get() || tiles->drained != drained) {
          throw tl::bad_expected_access(
              Error{ErrorKind::kUsage,
                    "Views that share their tiles must stay on one body. Give this one a globe of "
                    "its own."});
        }
        terrain.emplace(std::move(cache), world.body, renderer->uploader(), chosen);
      } else {
        terrain.emplace(world.layers, world.body, renderer->uploader(), chosen);
        *tiles = {terrain->cache(), world.layers.get(), drained};
      }
    }
    return *terrain;
  }

  void changeWorld(World other) {
    terrain.reset();
    latest.reset();
    space.reset();
    pose = {};
    shown = {};
    world = std::move(other);
    rings->setSurveyor(surveyorOf(world));
  }

  Result<> standOn(const std::string& body, const Picture& picture) {
    const std::string& name = !body.empty()   ? body
                              : picture.scene ? picture.scene->settings.home.name
                                              : given.body.name;
    if (name == world.body.name) return {};
    return worldOn(given, name).map([this](World other) {
      if (other.body.name != world.body.name) changeWorld(std::move(other));
    });
  }

  // The ground of a body without a sea is not searched for lakes either.
  std::optional<float> seaLevelIn(const Picture& picture, const Camera& camera) const {
    return world.layers->hasSea() ? tellurion::seaLevelIn(picture, camera) : std::nullopt;
  }

  // With its items' keyframes applied. While the clock stands still the scene keeps its address, so
  // that the passes keep what they have made of it.
  Picture posed(Picture picture) {
    const bool away = picture.scene && picture.scene->settings.home.name != world.body.name;
    if (picture.scene != pose.source || picture.time != pose.time) {
      const auto items = away ? std::make_shared<const scene::Scene>(
                                    scene::Scene{.settings = picture.scene->settings})
                              : picture.scene;
      pose = {picture.scene, picture.time, scene::sceneAt(items, picture.time)};
    }
    picture.scene = pose.scene;
    if (away) {
      picture.pulses.clear();
      picture.handles.clear();
      picture.places = nullptr;
    }
    if (!world.body.isEarth() && picture.aids.grid != scene::GridKind::kNone)
      picture.aids.grid = scene::GridKind::kLatLon;
    return picture;
  }

  // It throws, as the renderer does.
  Picture inSpace(Picture picture, const View& view) {
    picture.space = space = spaceViewFor(world, view, picture, space).value();
    return picture;
  }

  TerrainRequest withSides(TerrainRequest request, const Picture& picture) {
    if (!request.mercator) request.seaLevel = seaLevelIn(picture, request.camera);
    const View view = viewOf(request, world.body.ellipsoid);
    request.sides = renderer->sideViews(view, world.body, inSpace(picture, view), latest.get());
    return request;
  }

  // Fills in the request's side views. They are fitted to the last frame's ground, and then again
  // if this frame's asks for others.
  TerrainFrame update(TerrainRequest& request, const Picture& picture) {
    Terrain& ground = terrainFor(picture);
    request = withSides(request, picture);
    TerrainFrame frame = ground.update(request);
    latest = frame.snapshot;
    TerrainRequest raised = request;
    raised.camera = frame.camera;
    raised = withSides(raised, picture);
    if (raised.sides == request.sides) return frame;
    request.sides = raised.sides;
    return ground.update(raised);
  }

  // The side views depend on the ground in view, so that is loaded first.
  TerrainFrame complete(TerrainRequest request, const Picture& picture) {
    Terrain& ground = terrainFor(picture);
    const auto submit = [this] { renderer->submitUploads(); };
    if (!request.mercator) request.seaLevel = seaLevelIn(picture, request.camera);
    const TerrainFrame frame = ground.complete(request, submit);
    latest = frame.snapshot;
    request.camera = frame.camera;
    request = withSides(request, picture);
    return request.sides.empty() ? frame : ground.complete(request, submit);
  }

  Result<> checkSize(glm::ivec2 size) const {
    const int most = renderer->maxPictureSide();
    if (std::min(size.x, size.y) >= 1 && std::max(size.x, size.y) <= most) return {};
    return fail(ErrorKind::kInvalid,
                "A picture of {}x{} cannot be drawn: this device draws 1 to {} pixels a side. "
                "Choose a size within that.",
                size.x, size.y, most);
  }

  // The exposure of a live view follows the picture with some delay.
  void adaptExposure(const View& view, const Picture& picture) {
    std::shared_ptr<const Metering>& metering = renderer->viewState().metering;
    if (picture.light != Light::kSun || view.orthographic) {
      metering = nullptr;
      return;
    }
    Metering live = metering ? *metering : Metering();
    const Instant now = steadyNow();
    live.source = Metering::Source::kLive;
    live.sinceLast = now - std::exchange(adaptedAt, now);
    metering = std::make_shared<Metering>(live);
  }

  void passOnWarnings() const {
    for (const std::string& warning : std::exchange(renderer->viewState().warnings, {})) {
      if (options.warn) options.warn(warning);
    }
  }

  Result<FrameReport> draw(const TerrainFrame& frame, const Picture& picture, bool toWindow,
                           const gpu::HostImage* target = nullptr) {
    auto noted = renderer->viewState().laidOut
                     ? Result<Picture>(picture)
                     : notes.addTo(picture, *frame.snapshot, world.layers);
    if (!noted) return failure(noted);
    FrameReport report = reportOf(frame);
    WatchedRings seen = rings->update(picture);
    noted->sights = std::move(seen.sights);
    report.space = noted->space = inSpace(picture, frame.snapshot->view()).space;
    report.stage = noted->stage = staging.on(frame.snapshot, *noted);
    report.coverages = std::move(seen.coverages);
    report.complete &= seen.complete && !staging.loading();
    if (target != nullptr) {
      renderer->drawTo(*target, *frame.snapshot, *noted);
    } else if (!toWindow) {
      renderer->drawOffScreen(*frame.snapshot, *noted);
    } else if (!renderer->drawToWindow(*frame.snapshot, *noted)) {
      report.busy = true;
      report.complete = report.idle = false;
    }
    passOnWarnings();
    report.contourMetres = renderer->viewState().contourMetres;
    report.markers = renderer->viewState().markers;
    const auto& metering = renderer->viewState().metering;
    if (metering && !metering->settled) {
      report.busy = true;
      report.complete = false;
    }
    return report;
  }

  // A software driver takes its time from the loaders, so while a still view loads it is redrawn
  // only a quarter of the time. The calls between go on uploading.
  Result<FrameReport> show(const TerrainRequest& request, const TerrainFrame& frame,
                           const Picture& picture) {
    const Instant start = steadyNow();
    if (!frame.complete && request == shown.request && start < shown.until) {
      renderer->submitUploads();
      FrameReport earlier = shown.report;
      earlier.busy = true;
      return earlier;
    }
    auto report = draw(frame, picture, /*toWindow=*/true);
    if (report && renderer->isSoftware()) {
      renderer->waitUntilDrawn();
      shown = {request, *report, report->complete ? start : start + 4 * (steadyNow() - start)};
    }
    return report;
  }

  struct Pose {
    std::shared_ptr<const scene::Scene> source;
    scene::Time time;
    std::shared_ptr<const scene::Scene> scene;
  };

  struct Shown {
    TerrainRequest request;
    FrameReport report;
    Instant until;
  };

  // What siblings share.
  struct Tiles {
    std::weak_ptr<TileCache> cache;
    const LayerStack* layers = nullptr;
    bool drained = false;
  };

  World given;
  World world;  // The same inputs on the camera's body.
  GlobeOptions options;
  std::unique_ptr<Renderer> renderer;
  PictureNotes notes;
  Staging staging{world,
                  [this](const std::string& warning) {
                    if (options.warn) options.warn(warning);
                  },
                  options.onTileReady};
  Pose pose;
  Shown shown{};
  Instant adaptedAt{};
  bool drained = false;
  std::shared_ptr<Tiles> tiles = std::make_shared<Tiles>();
  std::optional<Terrain> terrain;
  std::shared_ptr<const Snapshot> latest;
  std::shared_ptr<const SpaceView> space;
  std::optional<RingWatcher> rings;
};

Result<std::unique_ptr<Globe>> Globe::create(World world, GlobeOptions options) {
  return guarded([&]() -> Result<std::unique_ptr<Globe>> {
    const auto onOwnDevice = [&] {
      auto instance = options.instance ? options.instance : gpu::Instance::create();
      return instance.and_then(
          [&](const auto& drivers) { return Renderer::create(drivers, options.window); });
    };
    auto renderer = options.device ? Renderer::on(options.device) : onOwnDevice();
    if (!renderer) return failure(renderer);
    return std::unique_ptr<Globe>(new Globe(
        std::make_unique<State>(std::move(world), std::move(options), std::move(*renderer))));
  });
}

Result<std::unique_ptr<Globe>> Globe::sibling(bool sameTiles) const {
  return guarded([&]() -> Result<std::unique_ptr<Globe>> {
    auto state = std::make_unique<State>(state_->given, state_->options,
                                         state_->renderer->sibling(sameTiles));
    state->options.window = nullptr;
    if (sameTiles) state->tiles = state_->tiles;
    return std::unique_ptr<Globe>(new Globe(std::move(state)));
  });
}

Globe::Globe(std::unique_ptr<State> state) : state_(std::move(state)) {}

Globe::~Globe() = default;

void Globe::setWorld(World world) {
  state_->given = world;
  state_->changeWorld(std::move(world));
}

void Globe::forgetHistory() {
  state_->renderer->viewState() = {};
  state_->latest.reset();
  state_->space.reset();
  state_->pose = {};
}

Result<FrameReport> Globe::draw(const Camera& camera, const Picture& picture, glm::ivec2 size,
                                const FrameOptions& options) {
  if (const auto stood = state_->standOn(camera.body, picture); !stood) return failure(stood);
  const Picture posed = state_->posed(picture);
  return guarded([&]() -> Result<FrameReport> {
    if (const auto fits = state_->checkSize(size); !fits) return failure(fits);
    TerrainRequest request{camera, size, posed.exaggeration, kPrefetchMargin};
    request.lens = options.lens;
    const TerrainFrame frame = state_->update(request, posed);
    state_->adaptExposure(frame.snapshot->view(), posed);
    if (state_->options.window == nullptr || options.target != nullptr)
      return state_->draw(frame, posed, /*toWindow=*/false, options.target);
    return state_->show(request, frame, posed);
  });
}

Result<FrameReport> Globe::drawComplete(const Camera& camera, const Picture& picture,
                                        glm::ivec2 size, const FrameOptions& options) {
  if (const auto stood = state_->standOn(camera.body, picture); !stood) return failure(stood);
  const Picture posed = state_->posed(picture);
  return guarded([&]() -> Result<FrameReport> {
    if (const auto fits = state_->checkSize(size); !fits) return failure(fits);
    TerrainRequest request{camera, size, posed.exaggeration};
    request.lens = options.lens;
    const TerrainFrame frame = state_->complete(request, posed);
    state_->rings->complete(posed);
    if (const auto staged = state_->staging.complete(frame.snapshot, posed); !staged)
      return failure(staged);
    state_->renderer->viewState().metering = nullptr;
    // A software driver is about to need as much again as loading has just freed.
    if (state_->renderer->isSoftware()) releaseFreeMemory();
    return state_->draw(frame, posed, /*toWindow=*/false, options.target);
  });
}

Result<Image> Globe::readColours() {
  return guarded([this]() -> Result<Image> { return state_->renderer->readBack(); });
}

Result<Raster<float>> Globe::readDepth() {
  return guarded([this]() -> Result<Raster<float>> { return state_->renderer->readDepth(); });
}

Result<Globe::Capture> Globe::capture(const Camera& camera, const Picture& picture,
                                      glm::ivec2 size) {
  return guarded([&] {
    return drawComplete(camera, picture, size).map([this](FrameReport report) {
      return Capture{state_->renderer->readBack(), std::move(report)};
    });
  });
}

Result<Image> Globe::capture(SheetPart part, const Picture& picture) {
  if (const auto stood = state_->standOn(state_->given.body.name, picture); !stood)
    return failure(stood);
  const Picture posed = state_->posed(picture);
  return guarded([&]() -> Result<Image> {
    if (const auto fits = state_->checkSize(part.window.size); !fits) return failure(fits);
    Renderer& renderer = *state_->renderer;
    const TerrainFrame frame = state_->complete({.mercator = part.window}, posed);
    Picture sighted = posed;
    sighted.sights = state_->rings->complete(posed).sights;
    ViewState history = std::exchange(renderer.viewState(),
                                      {.laidOut = std::move(part.sprites), .aidScale = part.scale});
    renderer.drawOffScreen(*frame.snapshot, sighted);
    state_->passOnWarnings();
    renderer.viewState() = std::move(history);
    return renderer.readBack();
  });
}

Result<Shot> Globe::shoot(ShotRequest request, const Picture& picture) {
  if (const auto stood = state_->standOn(request.terrain.camera.body, picture); !stood)
    return failure(stood);
  const Picture posed = state_->posed(picture);
  Renderer& renderer = *state_->renderer;
  std::swap(renderer.viewState(), request.state);
  auto shot = guarded([&]() -> Result<Shot> {
    TerrainRequest& terrain = request.terrain;
    const auto fits = state_->checkSize(terrain.part ? terrain.part->size : terrain.size);
    if (!fits) return failure(fits);
    terrain.seaLevel = state_->seaLevelIn(posed, terrain.camera);
    const auto load = [&] {
      return state_->terrainFor(posed).complete(terrain, [&] { renderer.submitUploads(); });
    };
    if (request.rehearsal) {
      const TerrainFrame frame = load();
      if (const auto staged = state_->staging.complete(frame.snapshot, posed); !staged)
        return failure(staged);
      return Shot{
          .report = reportOf(frame), .snapshot = frame.snapshot, .state = renderer.viewState()};
    }
    if (request.whole) {
      state_->latest = request.whole;
      terrain = state_->withSides(terrain, posed);
    }
    const TerrainFrame frame = request.whole ? load() : state_->complete(terrain, posed);
    state_->rings->complete(posed);
    if (const auto staged = state_->staging.complete(frame.snapshot, posed); !staged)
      return failure(staged);
    if (renderer.isSoftware()) releaseFreeMemory();
    return state_->draw(frame, posed, /*toWindow=*/false).map([&](FrameReport report) {
      const bool lit =
          request.wantsLight && posed.light == Light::kSun && !frame.snapshot->view().orthographic;
      return Shot{renderer.readBack(), lit ? renderer.readBackLight() : HalfLight(),
                  std::move(report), frame.snapshot, renderer.viewState()};
    });
  });
  std::swap(renderer.viewState(), request.state);
  return shot;
}

Result<Picture> Globe::annotate(const Picture& picture, const Snapshot& snapshot,
                                ViewState& state) {
  const Picture posed = state_->posed(picture);
  return guarded([&] {
    return state_->notes.addTo(posed, snapshot, state_->world.layers).map([&](Picture noted) {
      noted.stage = state_->staging.latest();
      noted.space = state_->inSpace(posed, snapshot.view()).space;
      std::ranges::move(state_->renderer->captionsOfAids(snapshot, posed, state),
                        std::back_inserter(noted.captions));
      return noted;
    });
  });
}

Quality Globe::qualityOf(const Picture& picture) const {
  return state_->renderer->qualityOf(picture);
}

Result<std::vector<PassCost>> Globe::timePasses(const Camera& camera, const Picture& picture,
                                                glm::ivec2 size) {
  return guarded([&]() -> Result<std::vector<PassCost>> {
    state_->renderer->timeNextFrame();
    if (const auto drawn = draw(camera, picture, size); !drawn) return failure(drawn);
    std::vector<PassCost> costs;
    for (const auto& [name, time] : state_->renderer->passTimes()) {
      costs.push_back({name, Milliseconds(time)});
    }
    return costs;
  });
}

Result<> Globe::waitUntilDrawn() {
  return guarded([this]() -> Result<> {
    state_->renderer->waitUntilDrawn();
    return {};
  });
}

void Globe::waitForTiles() {
  if (state_->terrain) state_->terrain->waitForTiles();
  state_->rings->waitForWork();
  state_->staging.waitForModels();
}

std::string Globe::deviceName() const {
  return state_->renderer->deviceName();
}

}  // namespace tellurion
