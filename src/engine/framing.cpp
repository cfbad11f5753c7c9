// The part of camera_request.h that frames bounds.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "astro/solar_system.h"
#include "engine/camera_request.h"
#include "engine/drawn_ground.h"
#include "terrain/view.h"

namespace tellurion {
namespace {

constexpr double kFill = 0.94;  // Of the picture's width or height.
constexpr Degrees kObliquePitch{-35};
// Angles at the body's centre, from the middle of the bounds to their farthest corner.
constexpr Degrees kRegion{3};
constexpr Degrees kContinent{20};
constexpr Degrees kHemisphere{65};

LatLon placeIn(const Bounds& bounds, double across, double up) {
  return latLon(std::lerp(bounds.south, bounds.north, up),
                std::lerp(bounds.west, bounds.east, across));
}

std::vector<LatLon> outlineOf(const Bounds& bounds) {
  std::vector<LatLon> places;
  for (int i = 0; i <= 8; ++i) {
    const double t = i / 8.0;
    places.insert(places.end(), {placeIn(bounds, t, 0), placeIn(bounds, t, 1),
                                 placeIn(bounds, 0, t), placeIn(bounds, 1, t)});
  }
  return places;
}

// The lowest and highest of nine places.
Result<glm::dvec2> heightRange(const World& world, const Bounds& bounds, double exaggeration) {
  glm::dvec2 range(INFINITY, -INFINITY);
  for (const double up : {0.1, 0.5, 0.9}) {
    for (const double across : {0.1, 0.5, 0.9}) {
      const auto ground = drawnGround(world, placeIn(bounds, across, up), exaggeration);
      if (!ground) return failure(ground);
      range = {std::min(range.x, ground->height.metres), std::max(range.y, ground->height.metres)};
    }
  }
  return range;
}

// Everything of a camera but where it is.
struct Shot {
  const CameraRequest& request;
  const Ellipsoid& ellipsoid;
  glm::ivec2 size;
  Degrees pitch;

  Camera from(const Geodetic& target, double range) const {
    Camera camera = cameraLookingAt(target, range, request.heading.value_or(Degrees(0)),
                                    isMap() ? Degrees(-90) : pitch, ellipsoid);
    camera.roll.degrees += request.roll.degrees;
    camera.fov = request.fov;
    camera.projection = request.projection;
    return camera;
  }
  bool isMap() const { return request.projection == Projection::kMap; }
};

struct PixelBox {
  glm::dvec2 low{INFINITY}, high{-INFINITY};
};

// Nothing unless all the points are well inside the picture.
std::optional<PixelBox> boxAround(std::span<const Ecef> points, const View& view) {
  const glm::dvec2 half = glm::dvec2(view.size) / 2.0;
  PixelBox box;
  for (const Ecef& point : points) {
    const auto pixel = view.project(point);
    if (!pixel || glm::any(glm::greaterThan(glm::abs(*pixel - half), half * kFill))) return {};
    box = {glm::min(box.low, *pixel), glm::max(box.high, *pixel)};
  }
  return box;
}

Camera nearestThatShows(std::span<const Ecef> points, const Geodetic& target, const Shot& shot) {
  double near = 10;
  double far = 1e10 * std::max(sizeAgainstEarth(shot.ellipsoid), 1.0);
  while (far > near * 1.001) {
    const double range = std::sqrt(near * far);
    const View view = viewOf(shot.from(target, range), shot.size, shot.ellipsoid);
    (boxAround(points, view) ? far : near) = range;
  }
  return shot.from(target, far);
}

// How far out the rings that are plain to see reach. 0 without any.
double ringMetresOf(const World& world) {
  constexpr double kPlainDepth = 0.1;
  const auto system = world.body.isEarth() ? nullptr : systemOf(world).value_or(nullptr);
  const auto* body = system ? system->find(world.body.name).value_or(nullptr) : nullptr;
  double metres = 0;
  for (std::size_t i = 0; body != nullptr && i < body->rings.size(); ++i) {
    if (body->rings[i].opticalDepth >= kPlainDepth) metres = body->rings[i].metres;
  }
  return metres;
}

Camera wholeBody(LatLon middle, double ringMetres, const Shot& shot) {
  const double halfWidth = std::tan(shot.request.fov.radians() / 2);
  const double half = 0.88 * halfWidth * std::min(1.0, 1.0 * shot.size.y / shot.size.x);
  const double radius = shot.ellipsoid.equatorialRadius;
  if (shot.isMap()) return shot.from({middle}, radius / half);
  // The rings must fit across, and their near edge below.
  const double tilt = std::abs(middle.lat.radians());
  const double distance = std::max({radius / std::sin(std::atan(half)),
                                    ringMetres / std::sin(std::atan(0.88 * halfWidth)),
                                    ringMetres * (std::sin(tilt) / half + std::cos(tilt))});
  return shot.from({middle}, distance - radius);
}

}  // namespace

LatLon middleOf(const Bounds& bounds) {
  if (bounds.east - bounds.west < 350) return bounds.centre();
  if (bounds.south > 0) return latLon(90, 0);
  if (bounds.north < 0) return latLon(-90, 0);
  return latLon(25, 20);
}

Result<Camera> cameraFraming(const World& world, const Bounds& bounds, glm::ivec2 size,
                             double exaggeration, const CameraRequest& request) {
  const Ellipsoid& ellipsoid = world.body.ellipsoid;
  const LatLon middle = middleOf(bounds);
  const std::vector<LatLon> outline = outlineOf(bounds);
  double nearness = 1;
  for (const LatLon place : outline) {
    nearness = std::min(nearness, glm::dot(upAt(place), upAt(middle)));
  }
  const Degrees reach = Degrees::fromRadians(std::acos(std::max(nearness, -1.0)));
  const double steepness = glm::smoothstep(kRegion.degrees, kContinent.degrees, reach.degrees);
  const Shot shot{
      request, ellipsoid, size,
      request.pitch.value_or(Degrees(std::lerp(kObliquePitch.degrees, -90, steepness)))};
  if (reach.degrees > kHemisphere.degrees) return wholeBody(middle, ringMetresOf(world), shot);

  const auto heights = shot.isMap() ? glm::dvec2(0) : heightRange(world, bounds, exaggeration);
  if (!heights) return failure(heights);
  std::vector<Ecef> points;
  for (const LatLon place : outline) {
    points.push_back(ellipsoid.toEcef({place, EllipsoidHeight(heights->x)}));
    points.push_back(ellipsoid.toEcef({place, EllipsoidHeight(heights->y)}));
  }

  // Perspective enlarges the near half, so the target moves until the outline is centred.
  Geodetic target{middle, EllipsoidHeight((heights->x + heights->y) / 2)};
  Camera camera = nearestThatShows(points, target, shot);
  for (int round = 0; round < 4 && reach.degrees < kContinent.degrees; ++round) {
    const View view = viewOf(camera, size, ellipsoid);
    const auto box = boxAround(points, view);
    if (!box) break;
    const Ray ray = view.rayThrough((box->low + box->high) / 2.0);
    const auto metres = ellipsoid.intersect(ray, target.height);
    if (!metres) break;
    target.place = ellipsoid.toGeodetic(ray.at(*metres)).place;
    camera = nearestThatShows(points, target, shot);
  }
  return camera;
}

}  // namespace tellurion
