#include "navigation/moves.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "navigation/camera_limits.h"
#include "navigation/pose.h"

namespace tellurion {
namespace {

constexpr double kClosestMetres = 3;
constexpr double kSurroundingsMetres = 5000;
// Zooming out holds its grip only this far round the globe, or the shrinking globe would spin.
constexpr Degrees kFarthestHold{35};

Camera swung(const Camera& camera, const Stage& stage, const Ecef& pivot, const glm::dvec3& axis,
             double radians) {
  const View view = stage.view(camera);
  const glm::dmat3 turn = rotationAbout(axis, radians);
  return levelled(camera, stage.body.ellipsoid.toGeodetic(pivot + turn * (view.eye - pivot)),
                  turn * view.ecefFromView);
}

Camera tilted(const Camera& camera, const Stage& stage, const Ecef& pivot, Degrees angle) {
  const auto partly = [&](double share) {
    return swung(camera, stage, pivot, ecefFromView(camera)[0], angle.radians() * share);
  };
  const auto allowed = [&](const Camera& tried) {
    if (angle.degrees < 0) return tried.pitch >= Degrees(-90);
    return stage.clearance(tried) >= kEyeClearanceMetres &&
           tried.pitch <= maxPitch(tried.position.height, stage.body.ellipsoid);
  };
  if (allowed(partly(1))) return partly(1);
  double good = 0;
  double bad = 1;
  while (bad - good > 1e-7) {
    const double middle = (good + bad) / 2;
    (allowed(partly(middle)) ? good : bad) = middle;
  }
  return partly(good);
}

// The ground in the centre of a map, where 3D will draw it.
Geodetic groundBelowMap(const Camera& map, const Stage& stage) {
  const LatLon place = map.position.place;
  const auto hit = stage.surface ? stage.surface->cast(stage.view(map).rayThrough(stage.centre()))
                                 : std::nullopt;
  const MslHeight height(hit ? hit->height.metres * stage.exaggeration : 0);
  return {place, stage.body.geoid.toEllipsoid(height, place)};
}

}  // namespace

Camera zoomed(const Camera& camera, const Stage& stage, const std::optional<Grip>& grip,
              glm::dvec2 pixel, double factor) {
  const auto scaledAbove = [&](double floor) {
    Camera result = camera;
    result.position.height.metres = floor + (camera.position.height.metres - floor) * factor;
    return withinLimits(result, stage);
  };
  if (!grip) return scaledAbove(camera.position.height.metres - stage.clearance(camera));

  const bool map = camera.projection == Projection::kMap;
  if (!map) {
    const double metres = glm::distance(stage.view(camera).eye, grip->point);
    factor = std::max(factor, std::min(1.0, kClosestMetres / metres));
    // Far off, or backing away, the line of sight runs round the globe rather than over it.
    if (grip->edgeOn && metres * factor < 0.05 * stage.body.ellipsoid.equatorialRadius) {
      return withinLimits(atDistance(camera, stage, grip->point, pixel, metres * factor), stage);
    }
    if (grip->edgeOn) return zoomed(camera, stage, std::nullopt, pixel, factor);
  }
  const Geodetic held = stage.body.ellipsoid.toGeodetic(grip->point);
  const Camera scaled = scaledAbove(map ? 0 : held.height.metres);
  const Camera holding = dragged(scaled, stage, *grip, pixel);
  const double arc = radiansBetween(upAt(holding.position.place), upAt(held.place));
  return factor > 1 && arc > kFarthestHold.radians() ? scaled : holding;
}

Camera orbited(const Camera& camera, const Stage& stage, const Ecef& pivot, Turn turn) {
  const auto pixel = stage.view(camera).project(pivot);
  if (camera.projection == Projection::kMap || !pixel) return camera;
  const Geodetic held = stage.body.ellipsoid.toGeodetic(pivot);
  const Camera turned = swung(camera, stage, pivot, upAt(held.place), -turn.heading.radians());
  const Camera result = withinLimits(tilted(turned, stage, pivot, turn.pitch), stage);

  // Levelling the camera, or lifting it over a hill, has moved the pivot in the picture.
  const Ecef eye = stage.view(result).eye;
  const double metres = glm::distance(eye, pivot);
  const bool near = metres < 0.05 * stage.body.ellipsoid.equatorialRadius;
  if (!near) return dragged(result, stage, {pivot}, *pixel);
  const Camera pinned = atDistance(result, stage, pivot, *pixel, metres);
  if (stage.clearance(pinned) >= kEyeClearanceMetres - 1e-3) return withinLimits(pinned, stage);
  // A hill is in the way: ride over it, tilting down by the angle that the lift subtends.
  const double lift = kEyeClearanceMetres - stage.clearance(pinned);
  Camera over = result;
  over.pitch.degrees -= Degrees::fromRadians(std::atan2(lift, metres)).degrees;
  return withinLimits(over, stage);
}

Camera looked(Camera camera, const Stage& stage, Turn turn) {
  if (camera.projection == Projection::kMap) return camera;
  camera.heading.degrees += turn.heading.degrees;
  camera.pitch.degrees += turn.pitch.degrees;
  return withinLimits(camera, stage);
}

Camera travelled(const Camera& camera, const Stage& stage, glm::dvec2 metres) {
  const double length = glm::length(metres);
  if (length == 0) return camera;
  const glm::dvec3 up = upAt(camera.position.place);
  const glm::dvec3 right = ecefFromView(camera)[0];
  const glm::dvec3 way = glm::normalize(right * metres.x + glm::cross(up, right) * metres.y);
  Camera result = carried(
      camera, rotationAbout(glm::cross(up, way), length / stage.body.ellipsoid.equatorialRadius));
  const double swing = std::remainder(result.heading.degrees - camera.heading.degrees, 360);
  if (camera.projection == Projection::kMap) {
    // Over a pole, a north-up map would flip, and so turn straight back.
    if (std::abs(swing) > 90) return camera;
    result.heading = camera.heading;
  } else {
    result.heading.degrees -= swing * northHold(std::cos(result.position.place.lat.radians()));
  }
  return withinLimits(result, stage);
}

Camera withProjection(const Camera& camera, const Stage& stage, Projection projection) {
  if (camera.projection == projection) return camera;
  Gaze gaze = gazeOf(camera, stage);
  if (projection == Projection::kPerspective) {
    gaze.target = groundBelowMap(camera, stage);
  } else if (!stage.pointAt(camera, stage.centre())) {
    gaze = {camera.position, std::max(stage.clearance(camera), kSurroundingsMetres)};
  }
  Camera result = camera;
  result.projection = projection;
  return withinLimits(withGaze(result, gaze, stage.body.ellipsoid), stage);
}

}  // namespace tellurion
