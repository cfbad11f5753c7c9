#include "apps/viewer/pilot.h"

#include <algorithm>

#include "apps/viewer/drawn_position.h"
#include "apps/viewer/tools/node_view.h"
#include "engine/camera_request.h"
#include "engine/invented_worlds.h"
#include "engine/map_stack.h"
#include "engine/open_scene.h"
#include "engine/satellites/satellite_view.h"
#include "engine/scene_camera.h"
#include "navigation/voyage.h"
#include "net/url.h"
#include "scene/figures.h"
#include "scene/motion.h"
#include "scene/orbit.h"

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

// Finds the cameras that show things in the map as it was. A worker may use it.
struct Framer {
  explicit Framer(const MapView& map)
      : lens{.fov = map.navigator().camera().fov,
             .projection = map.navigator().camera().projection},
        size(map.navigator().stage().size),
        exaggeration(map.navigator().stage().exaggeration) {}

  Result<Camera> of(const World& world, const Bounds& bounds) const {
    return cameraFraming(world, bounds, size, exaggeration, lens).map([&](Camera camera) {
      camera.body = world.body.name;
      return camera;
    });
  }

  // `maps` has some of the inputs of `world`.
  Result<Camera> ofMaps(const World& world, const World& maps, scene::Time time) const {
    if (!maps.inputs.empty()) return of(world, boundsOf(maps.inputs));
    if (const auto elsewhere = inputsOnAllBodies(maps); !elsewhere.empty()) {
      const std::string& body = elsewhere.back().body;
      const auto there = worldOn(world, body), those = worldOn(maps, body);
      if (there && those) return of(*there, boundsOf(those->inputs));
    }
    const auto system = systemOf(world);
    for (const auto& map : maps.maps) {
      const auto& addition = map->input.addition;
      if (!addition || !system) continue;
      std::string_view name = inventedHome(maps);
      if (name.empty() && !addition->bodies.empty()) name = addition->bodies.back().name;
      const auto body = (*system)->find(name);
      const Camera through{.fov = lens.fov};
      if (body && !addition->kernel) return arrivalAt(**system, **body, time, through, size);
      return overviewOf(**system, (*system)->bodies().front(), time, through, size);
    }
    return of(world, boundsOf(maps.inputs));
  }

  CameraRequest lens;
  glm::ivec2 size;
  double exaggeration;
};

}  // namespace

void Pilot::goTo(LatLon place, double rangeMetres, const std::string& body) {
  constexpr double kFarthestOblique = 300e3;
  const Navigator& navigator = map_.navigator();
  const Gaze now = navigator.far() ? Gaze() : gazeOf(navigator.camera(), navigator.stage());
  const bool oblique = rangeMetres < kFarthestOblique;
  // Obliquely, yet steeply enough to see into a valley.
  const CameraRequest request{.lookAt = place,
                              .range = rangeMetres,
                              .heading = oblique ? now.heading : Degrees(0),
                              .pitch = oblique ? std::min(now.pitch, Degrees(-35)) : Degrees(-90),
                              .fov = navigator.camera().fov,
                              .projection = navigator.camera().projection};
  flyWhenResolved(
      [request, framer = Framer(map_)](const World& world) {
        return resolveCamera(world, request, framer.size, framer.exaggeration);
      },
      body);
}

void Pilot::visit(const scene::Scene& scene, const scene::Item& item, scene::Time time) {
  if (item.orbit) return followSatellite(item);
  if (const auto gaze = gazeOnNodes(map_, {&item.id, 1})) return map_.navigate().flyTo(*gaze);
  if (item.shape) return frame(withMargin(boundsOf(scene, item, time)));
  const Gaze now = gazeOf(map_.navigator().camera(), map_.navigator().stage());
  const double range = std::clamp(now.range, kNearestArrival, kFarthestArrival);
  const scene::Position position = positionAt(scene, item, time);
  const Stage& stage = map_.navigator().stage();
  if (position.height.datum == Datum::kGround || stage.away()) return goTo(position.place, range);
  // A look at the ground would leave an aircraft out of the picture.
  map_.navigate().flyTo(
      Gaze{drawnAt(stage, position), range, now.heading, std::min(now.pitch, Degrees(-35))});
}

void Pilot::followSatellite(const scene::Item& satellite) {
  const auto quarry = [&map = map_, id = satellite.id]() -> std::optional<Geodetic> {
    const Picture& picture = map.picture();
    const scene::ItemPtr item = findItem(*picture.scene, id);
    const auto at = item && item->orbit ? positionOn(*item->orbit, picture.time) : std::nullopt;
    if (!at) return std::nullopt;
    return Geodetic{at->place, EllipsoidHeight(at->height.metres * picture.exaggeration)};
  };
  if (const auto at = quarry())
    return map_.navigate().follow(quarry, std::clamp(at->height.metres, 2500e3, 10'000e3));
  const auto state =
      astro::stateOf(satelliteOf(satellite), map_.picture().time, [](const std::string&) {});
  if (!state) onFailure(state.error());
}

void Pilot::visitBody(const std::string& name) {
  map_.navigate().flyToBody(name);
  onBody(name);
}

void Pilot::frame(const Bounds& bounds) {
  flyWhenResolved(
      [bounds, framer = Framer(map_)](const World& world) { return framer.of(world, bounds); });
}

void Pilot::frame(scene::Scene part, scene::Time time) {
  std::vector<scene::Id> shown;
  for (const scene::FlatLayer& flat : flatLayers(part)) {
    if (!flat.visible || !map_.lastFrame().stage) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) shown.push_back(item->id);
  }
  if (const auto gaze = gazeOnNodes(map_, shown)) return map_.navigate().flyTo(*gaze);
  flyWhenResolved([part = std::move(part), time, framer = Framer(map_),
                   options = workspace_.options()](const World& world) -> Result<Camera> {
    if (const auto orbits =
            framingOrbits(part, time, framer.lens, framer.size, framer.exaggeration))
      return resolveCamera(world, *orbits, framer.size, framer.exaggeration);
    if (const auto seen = boundsOfShownItems(part, time))
      return framer.of(world, withMargin(*seen));
    if (const auto items = boundsOf(part, part.layers, time))
      return framer.of(world, withMargin(*items));
    scene::Scene local{.layers = part.layers};
    local.settings.home = {world.body.name, world.body.ellipsoid};
    showWhatIsLocal(local.layers);
    return worldOfScene(local, options, {}, &world)
        .or_else([&](const Error& error) -> Result<World> {
          // The plan's body may come from a layer that is not among these.
          if (world.body.isEarth()) return tl::unexpected(error);
          return world;
        })
        .and_then([&](const World& maps) { return framer.ofMaps(world, maps, time); });
  });
}

void Pilot::flyWhenResolved(std::function<Result<Camera>(const World&)> resolve, std::string body) {
  ++resolving_;
  workspace_.whenOpen([this, resolve = std::move(resolve), body = std::move(body)] {
    worker_.run(
        [resolve, body, world = workspace_.world()] {
          return worldOn(world, body.empty() ? world.body.name : body)
              .and_then([&](const World& there) {
                return resolve(there).map([&](Camera camera) {
                  if (camera.body.empty()) camera.body = there.body.name;
                  return camera;
                });
              });
        },
        [this](const Result<Camera>& camera) {
          --resolving_;
          camera ? map_.navigate().flyTo(*camera) : onFailure(camera.error());
        });
  });
}

}  // namespace tellurion::viewer
