#include "engine/scene_camera.h"

#include <algorithm>

#include "engine/models/model_input.h"
#include "engine/satellites/satellite_view.h"
#include "scene/figures.h"

namespace tellurion {
namespace {

constexpr double kMargin = 0.06;        // Of each side.
constexpr double kLeastDegrees = 0.01;  // Of latitude: about a kilometre.

Camera turnedAsRequested(Camera camera, const CameraRequest& request) {
  const CameraRequest usual;
  camera.heading = request.heading.value_or(camera.heading);
  camera.pitch = request.pitch.value_or(camera.pitch);
  if (request.roll != usual.roll) camera.roll = request.roll;
  if (request.fov != usual.fov) camera.fov = request.fov;
  if (request.projection != usual.projection) camera.projection = request.projection;
  return camera;
}

}  // namespace

std::optional<Bounds> boundsOfShownItems(const scene::Scene& scene, scene::Time time) {
  std::vector<scene::ItemPtr> shown;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    if (flat.visible)
      std::ranges::copy_if(*flat.layer->items, std::back_inserter(shown), &scene::Item::visible);
  }
  const scene::Layer all{.items =
                             std::make_shared<const std::vector<scene::ItemPtr>>(std::move(shown))};
  return scene::boundsOf(scene, {&all, 1}, time);
}

Bounds withMargin(const Bounds& items) {
  const auto marginOf = [](double side, double least) {
    return std::max(side * kMargin, (least - side) / 2);
  };
  const double up = marginOf(items.north - items.south, kLeastDegrees);
  const double across =
      marginOf(items.east - items.west, kLeastDegrees / std::cos(items.centre().lat.radians()));
  return Bounds::between(items.west - across, std::max(items.south - up, -90.0),
                         items.east + across, std::min(items.north + up, 90.0));
}

Result<Camera> resolveCamera(const World& world, const scene::Scene& scene, scene::Time time,
                             const CameraRequest& request, glm::ivec2 size, double exaggeration) {
  // Away from its home, the scene has nothing to frame.
  const std::string& body = request.body.empty() ? world.body.name : request.body;
  const std::optional<Camera>& saved = scene.settings.camera;
  if (body != scene.settings.home.name) {
    if (saved && saved->body == body && !request.at && !request.lookAt && !request.altitude &&
        !request.range)
      return turnedAsRequested(*saved, request);
    CameraRequest away = request;
    away.body = body;
    return resolveCamera(world, away, size, exaggeration);
  }
  if (const auto close = cameraOnModels(world, scene, time, request, size, exaggeration))
    return *close;
  if (request.at || request.lookAt) return resolveCamera(world, request, size, exaggeration);
  if (scene.settings.camera && !request.altitude && !request.range)
    return turnedAsRequested(*scene.settings.camera, request);
  if (!request.altitude && !request.range && world.body.ellipsoid == kWgs84) {
    if (const auto framing = framingOrbits(scene, time, request, size, exaggeration))
      return resolveCamera(world, *framing, size, exaggeration);
  }
  World framed = world;
  if (const auto items = boundsOfShownItems(scene, time))
    framed.inputs.push_back({.bounds = withMargin(*items)});
  return resolveCamera(framed, request, size, exaggeration);
}

}  // namespace tellurion
