#include "navigation/grip.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "navigation/camera_limits.h"
#include "navigation/pose.h"

namespace tellurion {
namespace {

// Flatter than this, one pixel of the cursor would fling the camera a long way.
constexpr Degrees kEdgeOn{4};
constexpr Degrees kLeastGrazing{2};
// Each round of the solvers below gains two digits or more.
constexpr int kRounds = 6;

// Where a ray from above meets the level `height`, once bent down to meet it at kLeastGrazing.
Geodetic levelAlong(const Ray& ray, EllipsoidHeight height, const Ellipsoid& ellipsoid) {
  const double equatorial = ellipsoid.equatorialRadius;
  const glm::dvec3 radii =
      glm::dvec3(equatorial, equatorial, ellipsoid.polarRadius()) + height.metres;
  // In this space the level is the unit sphere.
  const glm::dvec3 origin = ray.origin / radii;
  const double distance = std::max(glm::length(origin), 1.0);
  const glm::dvec3 down = -glm::normalize(origin);
  const glm::dvec3 direction = glm::normalize(ray.direction / radii);
  const double offNadir = std::min(radiansBetween(down, direction),
                                   std::asin(std::cos(kLeastGrazing.radians()) / distance));
  const double arc = std::asin(distance * std::sin(offNadir)) - offNadir;
  const glm::dvec3 across = direction - down * glm::dot(direction, down);
  const glm::dvec3 outward = across / std::max(glm::length(across), 1e-15);
  return ellipsoid.toGeodetic((outward * std::sin(arc) - down * std::cos(arc)) * radii);
}

// A grown ellipsoid misses the true level by up to a centimetre, which shows from eye height.
EllipsoidHeight growthThrough(const Geodetic& point, const Ellipsoid& ellipsoid) {
  const Ray down{ellipsoid.toEcef({point.place, EllipsoidHeight(point.height.metres + 1)}),
                 -upAt(point.place)};
  return EllipsoidHeight(point.height.metres + ellipsoid.intersect(down, point.height).value_or(1) -
                         1);
}

// Turns the camera about the vertical at `axis`, which keeps that place at its pixel.
Camera withHeadingHeld(Camera camera, const glm::dvec3& axis, Degrees heading) {
  const auto leverage = [&] {
    const double lon = camera.position.place.lon.radians();
    return axis.x * std::cos(lon) + axis.y * std::sin(lon);
  };
  const auto fromAxis = [&] { return std::cos(camera.position.place.lat.radians()); };
  const auto error = [&](double wanted) {
    return std::remainder(camera.heading.radians() - wanted, 2 * std::numbers::pi);
  };
  const double hold = northHold(std::min(leverage(), fromAxis()));
  const double wanted = camera.heading.radians() - hold * error(heading.radians());
  // Newton's method: a turn about the axis lowers the heading by leverage / fromAxis of itself.
  for (int round = 0; round < kRounds && northHold(leverage()) > 0; ++round) {
    camera = carried(camera, rotationAbout(axis, error(wanted) * fromAxis() / leverage()));
  }
  return camera;
}

Camera slidOverGround(Camera camera, const Stage& stage, const Ecef& point, glm::dvec2 pixel) {
  const Ellipsoid& ellipsoid = stage.body.ellipsoid;
  const Geodetic held = ellipsoid.toGeodetic(point);
  const EllipsoidHeight level = growthThrough(held, ellipsoid);
  const glm::dvec3 up = upAt(held.place);
  const auto slide = [&] {
    for (int round = 0; round < kRounds; ++round) {
      const Geodetic under = levelAlong(stage.view(camera).rayThrough(pixel), level, ellipsoid);
      camera = carried(camera, rotationBetween(upAt(under.place), up));
    }
  };
  const Degrees heading = camera.heading;
  slide();
  // The body is not quite a sphere, so each correction slightly undoes the other.
  for (int pass = 0; pass < 2; ++pass) {
    camera = withHeadingHeld(camera, up, heading);
    slide();
  }
  return camera;
}

// North stays up on a map, which leaves one longitude and one latitude to solve for. The map
// stops at the poles.
Camera slidMap(Camera camera, const Stage& stage, const Ecef& point, glm::dvec2 pixel) {
  const Ellipsoid& ellipsoid = stage.body.ellipsoid;
  const View view = stage.view(camera);
  glm::dvec2 wanted((view.rayThrough(pixel).origin - view.eye) * view.ecefFromView);
  const double limb = ellipsoid.polarRadius() * std::cos(kLeastGrazing.radians());
  wanted *= limb / std::max(glm::length(wanted), limb);

  LatLon& place = camera.position.place;
  const double fromAxis = std::max(std::hypot(point.x, point.y), 1e-9);
  const double pointLon = std::atan2(point.y, point.x);
  const bool beyondPole = std::cos(pointLon - place.lon.radians()) < -1e-9;
  const double east = std::asin(std::clamp(wanted.x / fromAxis, -1.0, 1.0));
  const double lonGap = beyondPole ? std::numbers::pi - east : east;
  place.lon = Longitude::fromRadians(std::remainder(pointLon - lonGap, 2 * std::numbers::pi));

  const glm::dvec2 inMeridian(fromAxis * std::cos(lonGap), point.z);
  const double pointLat = std::atan2(inMeridian.y, inMeridian.x);
  for (int round = 0; round < kRounds; ++round) {
    // The map's centre is not quite on the line to the body's centre.
    const double offset = glm::dot(ellipsoid.toEcef({place, {}}), ecefFromLocal(place)[1]);
    const double sine = std::clamp((wanted.y + offset) / glm::length(inMeridian), -1.0, 1.0);
    place.lat =
        std::clamp(Latitude::fromRadians(pointLat - std::asin(sine)), Latitude(-90), Latitude(90));
  }
  return camera;
}

}  // namespace

std::optional<Grip> gripAt(const Camera& camera, const Stage& stage, glm::dvec2 pixel) {
  const auto point = stage.pointAt(camera, pixel);
  if (camera.projection == Projection::kMap) {
    return point ? std::optional(Grip{*point}) : std::nullopt;
  }
  const Ray ray = stage.view(camera).rayThrough(pixel);
  const bool edgeOn =
      -glm::dot(ray.direction, upAt(camera.position.place)) < std::sin(kEdgeOn.radians());
  if (point) return Grip{*point, edgeOn};
  if (edgeOn) return std::nullopt;
  const Ellipsoid& ellipsoid = stage.body.ellipsoid;
  return Grip{ellipsoid.toEcef(levelAlong(ray, {}, ellipsoid))};
}

Camera atDistance(Camera camera, const Stage& stage, const Ecef& point, glm::dvec2 pixel,
                  double metres) {
  for (int round = 0; round < kRounds; ++round) {
    const Ecef eye = point - stage.view(camera).rayThrough(pixel).direction * metres;
    const Geodetic position = stage.body.ellipsoid.toGeodetic(eye);
    const Degrees heading = camera.heading;
    camera = carried(camera, rotationBetween(upAt(camera.position.place), upAt(position.place)));
    camera.position = position;
    if (northHold(std::cos(position.place.lat.radians())) == 1) camera.heading = heading;
  }
  return camera;
}

Camera dragged(const Camera& camera, const Stage& stage, const Grip& grip, glm::dvec2 pixel) {
  if (camera.projection == Projection::kMap) return slidMap(camera, stage, grip.point, pixel);
  if (grip.edgeOn) {
    const double metres = glm::distance(stage.view(camera).eye, grip.point);
    return withinLimits(atDistance(camera, stage, grip.point, pixel, metres), stage);
  }
  // Rising ground lifts the camera, which then has to draw back to keep its grip.
  Camera result = camera;
  for (int round = 0; round < kRounds; ++round) {
    const Camera slid = slidOverGround(result, stage, grip.point, pixel);
    result = withinLimits(slid, stage);
    if (result.position == slid.position) break;
  }
  return result;
}

}  // namespace tellurion
