#include "api/open_view.h"

#include "api/named_options.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/still_arguments.h"
#include "engine/poster/poster.h"
#include "render/water/sea_level.h"
#include "scene/validity.h"
#include "terrain/terrain.h"

namespace tellurion::impl {
namespace {

// All of `declared` but those that a world is opened with.
std::vector<std::string> viewOptionsOf(const Options& declared) {
  InputOptions unused;
  Options ofWorld;
  declareNoBase(ofWorld, unused);
  declareInputOptions(ofWorld, unused);
  std::vector<std::string> names = namesOf(declared);
  for (const std::string& name : namesOf(ofWorld)) std::erase(names, name);
  return names;
}

}  // namespace

OpenView::OpenView(std::shared_ptr<OpenGlobe> owner, const api::Options& options)
    : shared(std::move(owner)) {
  const OpenWorld& world = *shared->world;
  ViewArguments arguments{
      .inputs = world.inputs, .inputOptions = world.options, .opened = &world.opened};
  Options declared;
  declareView(declared, arguments);
  declareStill(declared, still, "");
  takeOptions(options, declared, viewOptionsOf(declared), "a view");
  arguments.camera.warn = world.warn;
  size = arguments.size;
  shown = orThrow(openView(arguments, Purpose::kDrawing, world.warn));
  if (shown.world.maps != world.opened.world.maps) {
    misuse(
        "The scene's scripts change its maps, which a view cannot follow. Save it with the maps "
        "that it needs, or give the option no-scripts.");
  }
  if (!shown.camera.body.empty()) shown.world = orThrow(worldOn(shown.world, shown.camera.body));
  shown.picture.pixelRatio = still.scale.value_or(1);
  directedAt_ = shown.picture.time;

  const auto locked = lock();
  globe = &shared->take(
      {shown.world.body.name, shown.picture.drainSea, seaLevelIn(shown.picture, shown.camera)});
}

OpenView::~OpenView() {
  const auto locked = lock();
  shared->giveBack(*globe);
}

void OpenView::resize(glm::ivec2 pixels) {
  orThrow(checkPoster({.size = pixels}));
  size = pixels;
}

void OpenView::moveTo(const Camera& pose) {
  Camera moved = shown.camera;
  moved.position = pose.position;
  moved.heading = pose.heading;
  moved.pitch = pose.pitch;
  moved.roll = pose.roll;
  if (const char* fault = scene::faultOf(moved)) misuse("That pose will not do: {}.", fault);
  if (moved.projection == Projection::kMap && moved.position.height.metres <= 0)
    misuse("The camera's height sets the scale of a 2D view. Give one above the ellipsoid.");
  shown.camera = moved;
  placed_ = true;
}

View OpenView::geometry() const {
  return viewOf(TerrainRequest{.camera = shown.camera, .size = size, .lens = still.lens},
                shown.world.body.ellipsoid);
}

Picture OpenView::picture() {
  if (shown.direct && shown.picture.time != directedAt_) {
    Camera directed = shown.camera;
    orThrow(shown.direct(shown.picture, directed));
    if (!placed_) shown.camera = directed;
    directedAt_ = shown.picture.time;
  }
  Picture picture = shown.picture;
  if (!entities) return picture;
  scene::Layer layer = entities->layer();
  if (bare_ != picture.scene || peopled_->layers.back().items != layer.items) {
    bare_ = picture.scene;
    scene::Scene both = *bare_;
    both.layers.push_back(std::move(layer));
    peopled_ = std::make_shared<const scene::Scene>(std::move(both));
  }
  picture.scene = peopled_;
  return picture;
}

api::Frame OpenView::draw(bool complete, const gpu::HostImage* target) {
  last.reset();
  const Picture now = picture();
  const FrameOptions options{still.lens, target};
  last = orThrow(complete ? globe->drawComplete(shown.camera, now, size, options)
                          : globe->draw(shown.camera, now, size, options));
  hasColours = target == nullptr;
  return {last->complete, last->busy, last->tilesLoading, poseOf(last->camera)};
}

const FrameReport& OpenView::lastFrame() const {
  if (!last) misuse("This view has no frame to tell of. Call draw() or drawComplete() first.");
  return *last;
}

api::Pose poseOf(const Camera& camera) {
  return {out(camera.position), camera.heading.degrees, camera.pitch.degrees, camera.roll.degrees};
}

}  // namespace tellurion::impl
