#include "engine/camera_request.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

#include "engine/drawn_ground.h"
#include "engine/tiled_ground.h"

namespace tellurion {
namespace {

constexpr StatedHeight kDefaultAltitude{1500, Datum::kGround};
constexpr double kDefaultRange = 10'000;

bool isFromSpace(double metresAway, const Ellipsoid& ellipsoid) {
  return metresAway > 1e6 * sizeAgainstEarth(ellipsoid);
}

// Low down, the horizon is a little above the middle. From space the view is straight down.
Degrees defaultPitch(double metresAway, const Ellipsoid& ellipsoid) {
  if (isFromSpace(metresAway, ellipsoid)) return Degrees(-90);
  const double radius = ellipsoid.equatorialRadius;
  const Degrees dip =
      Degrees::fromRadians(std::acos(radius / (radius + std::max(metresAway, 0.0))));
  return Degrees(-dip.degrees - 10);
}

Result<Camera> cameraAt(const World& world, LatLon place, const std::optional<FoundPlace>& lookAt,
                        const CameraRequest& request, double exaggeration) {
  const auto eye =
      drawnPosition(world, place, request.altitude.value_or(kDefaultAltitude), exaggeration);
  if (!eye) return failure(eye);
  const Ellipsoid& ellipsoid = world.body.ellipsoid;
  Camera camera{*eye, {}, defaultPitch(eye->height.metres, ellipsoid)};
  if (lookAt) {
    const auto target = drawnGround(world, lookAt->place.position, exaggeration);
    if (!target) return failure(target);
    const glm::dvec3 local =
        glm::transpose(ecefFromLocal(place)) * (ellipsoid.toEcef(*target) - ellipsoid.toEcef(*eye));
    const double level = std::hypot(local.x, local.y);
    camera.heading = Degrees::fromRadians(level > 1e-3 ? std::atan2(local.x, local.y) : 0);
    camera.pitch = Degrees::fromRadians(std::atan2(local.z, level));
  }
  camera.heading = request.heading.value_or(camera.heading);
  camera.pitch = request.pitch.value_or(camera.pitch);
  return camera;
}

Result<Camera> cameraFacing(const World& world, const FoundPlace& found,
                            const CameraRequest& request, double exaggeration) {
  const LatLon place = found.place.position;
  const bool named = request.lookAt && std::holds_alternative<std::string>(*request.lookAt);
  const double range = request.range.value_or(named ? found.rangeMetres : kDefaultRange);
  if (request.projection == Projection::kMap) return Camera{{place, EllipsoidHeight(range)}};
  return drawnGround(world, place, exaggeration).map([&](Geodetic target) {
    // From this near, the metres between a cell's height and the drawn ground would show.
    constexpr double kCloseMetres = 500;
    constexpr std::uint32_t kCloseLevel = 18;
    if (range < kCloseMetres) target = TiledGround(world, kCloseLevel).at(place, exaggeration);
    return cameraLookingAt(
        target, range, request.heading.value_or(Degrees(0)),
        request.pitch.value_or(Degrees(isFromSpace(range, world.body.ellipsoid) ? -90 : -30)),
        world.body.ellipsoid);
  });
}

}  // namespace

Result<Camera> resolveCamera(const World& world, const CameraRequest& request, glm::ivec2 size,
                             double exaggeration) {
  if (!request.body.empty()) {
    CameraRequest there = request;
    there.body.clear();
    return worldOn(world, request.body).and_then([&](const World& other) {
      return resolveCamera(other, there, size, exaggeration).map([&](Camera camera) {
        camera.body = other.body.name;
        return camera;
      });
    });
  }
  const bool placesEye = request.at || request.altitude;
  if (placesEye && request.range) {
    return fail(ErrorKind::kUsage,
                "--range goes with --look-at, and --altitude with --at. Give one of the pairs.");
  }
  if (request.altitude && request.lookAt && !request.at) {
    return fail(ErrorKind::kUsage, "--altitude needs --at. With --look-at alone, give --range.");
  }
  const Bounds bounds = boundsOf(world.inputs);
  if (!placesEye && !request.lookAt && !request.range) {
    return cameraFraming(world, bounds, size, exaggeration, request);
  }
  PositionFinder finder(&world, request.warn);
  const auto at = finder.find(request.at.value_or(middleOf(bounds)));
  if (!at) return failure(at);
  std::optional<FoundPlace> lookAt;
  if (request.lookAt) {
    const auto found = finder.find(*request.lookAt);
    if (!found) return failure(found);
    lookAt = *found;
  }
  auto camera = placesEye ? cameraAt(world, at->place.position, lookAt, request, exaggeration)
                          : cameraFacing(world, lookAt.value_or(*at), request, exaggeration);
  if (!camera) return camera;
  camera->roll.degrees += request.roll.degrees;
  camera->fov = request.fov;
  camera->projection = request.projection;
  return camera;
}

}  // namespace tellurion
