#include "engine/film/shots.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "navigation/pose.h"

namespace tellurion {
namespace {

using Kind = scene::Shot::Kind;

constexpr double kSpaceMetres = 2e6;  // From higher, the subject is the globe itself.

// Metres along the ray, in steps too short to jump a mountain, and then by bisection.
std::optional<double> metresToGround(const FilmSet& set, const Ray& ray) {
  const auto clearanceAt = [&](double metres) {
    const Geodetic point = set.body.ellipsoid.toGeodetic(ray.at(metres));
    return point.height.metres - set.groundAt(point.place).metres;
  };
  const double farthest = glm::length(ray.origin);
  for (double near = 0; near < farthest;) {
    double far = near + std::max({clearanceAt(near) / 2, near / 100, 1.0});
    if (clearanceAt(far) > 0) {
      near = far;
      continue;
    }
    while (far - near > 1e-3 + far * 1e-12) {
      const double middle = (near + far) / 2;
      (clearanceAt(middle) > 0 ? near : far) = middle;
    }
    return std::max(far, 1.0);
  }
  return std::nullopt;
}

scene::Shot moveBetween(const Camera& from, const Camera& to) {
  return {.keys = {{{}, from}, {scene::kUsualShotLength, to}}};
}

}  // namespace

scene::Shot stillShot(const Camera& view) {
  return {.kind = Kind::kStill, .keys = {{{}, view}}};
}

scene::Shot tourShot(const std::vector<scene::Bookmark>& bookmarks) {
  scene::Shot shot;
  for (const scene::Bookmark& bookmark : bookmarks) {
    const scene::Seconds at = kBetweenKeys * static_cast<double>(shot.keys.size());
    shot.keys.push_back({at, bookmark.camera, bookmark.name});
  }
  return shot;
}

std::optional<scene::Shot> orbitShot(const FilmSet& set, const Camera& view) {
  if (view.projection == Projection::kMap) return std::nullopt;
  const glm::dmat3 orientation = ecefFromView(view);
  const Ray axis{set.body.ellipsoid.toEcef(view.position), orientation[2]};
  const auto range = metresToGround(set, axis);
  if (!range) return std::nullopt;
  const Camera there = levelled(view, set.body.ellipsoid.toGeodetic(axis.at(*range)), orientation);
  return scene::Shot{.kind = Kind::kOrbit,
                     .length = scene::Seconds(20),
                     .eased = false,
                     .place = scene::Position{there.position.place},
                     .rangeMetres = *range,
                     .heading = there.heading,
                     .pitch = std::clamp(there.pitch, Degrees(-90), Degrees(90)),
                     .fov = view.fov};
}

scene::Shot chaseShot(const FilmSet& set, const scene::Item& item, scene::Time start, double rate,
                      scene::Seconds length) {
  constexpr int kSteps = 100;
  constexpr double kSecondsBehind = 4;
  // A model is worth seeing closely, but round a symbol there is only the landscape.
  const double leastRange = item.node ? 100 : 1500;
  const auto pointAt = [&](int step) {
    const scene::Time time = start + length * rate * step / kSteps;
    return set.body.ellipsoid.toEcef({set.positionOf(item, time).place, {}});
  };
  double metres = 0;
  for (int step = 0; step < kSteps; ++step)
    metres += glm::distance(pointAt(step), pointAt(step + 1));
  return {.kind = Kind::kChase,
          .length = length,
          .start = start,
          .rate = rate,
          .item = item.id,
          .rangeMetres = std::round(std::max(metres / length.count() * kSecondsBehind, leastRange)),
          .pitch = Degrees(-15)};
}

scene::Shot driftShot(const FilmSet& set, const Camera& view) {
  Camera end = view;
  if (view.position.height.metres > kSpaceMetres) {
    end.position.place.lon.degrees = std::remainder(view.position.place.lon.degrees - 40, 360);
    // By way of the middle, so that it keeps to its latitude.
    scene::Shot shot = moveBetween(view, end);
    end.position.place.lon.degrees = std::remainder(view.position.place.lon.degrees - 20, 360);
    shot.keys.insert(shot.keys.begin() + 1, {scene::kUsualShotLength / 2, end});
    return shot;
  }
  if (auto orbit = orbitShot(set, view)) {
    orbit->length = scene::kUsualShotLength;
    orbit->eased = true;
    orbit->sweep = Degrees(45);
    orbit->endRangeMetres = orbit->rangeMetres * 0.75;
    return *orbit;
  }
  if (view.projection == Projection::kMap) {
    end.position.height.metres *= 0.75;
  } else {
    end.heading.degrees += view.fov.degrees / 2;
  }
  return moveBetween(view, end);
}

scene::Shot withLength(scene::Shot shot, scene::Seconds length) {
  const double stretch = length / lengthOf(shot);
  for (scene::CameraKey& key : shot.keys) key.at *= stretch;
  if (shot.length || lengthOf(shot) != length) shot.length = length;
  return shot;
}

}  // namespace tellurion
