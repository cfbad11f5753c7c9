#include "apps/viewer/pilot.h"

#include <algorithm>

#include "apps/viewer/tools/node_view.h"
#include "engine/camera_request.h"
#include "engine/open_scene.h"
#include "engine/scene_camera.h"
#include "net/url.h"
#include "scene/figures.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

// Going to an entity keeps the present distance from the ground, within these.
constexpr double kNearestArrival = 1500, kFarthestArrival = 20000;

// A hidden map on the web stays hidden, since opening it would go on the network.
void showWhatIsLocal(std::vector<scene::Layer>& layers, bool parentShown = true) {
  for (scene::Layer& layer : layers) {
    const bool shown = parentShown && layer.visible;
    layer.visible = shown || !isUrl(pathOfMap(layer.map));
    showWhatIsLocal(layer.children, shown);
  }
}

}  // namespace

void Pilot::goTo(LatLon place, double rangeMetres) {
  constexpr double kFarthestOblique = 300e3;
  const Navigator& navigator = map_.navigator();
  const Gaze now = gazeOf(navigator.camera(), navigator.stage());
  const bool oblique = rangeMetres < kFarthestOblique;
  // Obliquely, yet steeply enough to see into a valley.
  const CameraRequest request{.lookAt = place,
                              .range = rangeMetres,
                              .heading = oblique ? now.heading : Degrees(0),
                              .pitch = oblique ? std::min(now.pitch, Degrees(-35)) : Degrees(-90),
                              .fov = navigator.camera().fov,
                              .projection = navigator.camera().projection};
  flyWhenResolved([request, stage = navigator.stage()](const World& world) {
    return resolveCamera(world, request, stage.size, stage.exaggeration);
  });
}

void Pilot::visit(const scene::Scene& scene, const scene::Item& item, scene::Time time) {
  if (const auto gaze = gazeOnNodes(map_, {&item.id, 1})) return map_.navigate().flyTo(*gaze);
  if (item.shape) return frame(withMargin(boundsOf(scene, item, time)));
  const Gaze now = gazeOf(map_.navigator().camera(), map_.navigator().stage());
  goTo(positionAt(scene, item, time).place,
       std::clamp(now.range, kNearestArrival, kFarthestArrival));
}

void Pilot::frame(const Bounds& bounds) {
  frameFound([bounds](const World&) { return bounds; });
}

void Pilot::frame(scene::Scene part, scene::Time time) {
  std::vector<scene::Id> shown;
  for (const scene::FlatLayer& flat : flatLayers(part)) {
    if (!flat.visible || !map_.lastFrame().stage) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) shown.push_back(item->id);
  }
  if (const auto gaze = gazeOnNodes(map_, shown)) return map_.navigate().flyTo(*gaze);
  frameFound([part = std::move(part), time,
              options = workspace_.options()](const World& world) -> Result<Bounds> {
    if (const auto seen = boundsOfShownItems(part, time)) return withMargin(*seen);
    if (const auto items = boundsOf(part, part.layers, time)) return withMargin(*items);
    scene::Scene local{.layers = part.layers};
    showWhatIsLocal(local.layers);
    return worldOfScene(local, options, {}, &world).map([](const World& maps) {
      return boundsOf(maps.inputs);
    });
  });
}

void Pilot::frameFound(const BoundsFinder& find) {
  flyWhenResolved([find, now = map_.navigator().camera(),
                   stage = map_.navigator().stage()](const World& world) {
    return find(world).and_then([&](const Bounds& bounds) {
      return cameraFraming(world, bounds, stage.size, stage.exaggeration,
                           {.fov = now.fov, .projection = now.projection});
    });
  });
}

void Pilot::flyWhenResolved(std::function<Result<Camera>(const World&)> resolve) {
  ++resolving_;
  workspace_.whenOpen([this, resolve = std::move(resolve)] {
    worker_.run([resolve, world = workspace_.world()] { return resolve(world); },
                [this](const Result<Camera>& camera) {
                  --resolving_;
                  camera ? map_.navigate().flyTo(*camera) : onFailure(camera.error());
                });
  });
}

}  // namespace tellurion::viewer
