#include "render/grids/grid_spacing.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "geo/tiling.h"

namespace tellurion {
namespace {

constexpr double kMinute = 1.0 / 60, kSecond = kMinute / 60;
constexpr std::array kDegreeSteps{kSecond / 100, kSecond / 20, kSecond / 10, kSecond / 2,
                                  kSecond,       5 * kSecond,  10 * kSecond, 30 * kSecond,
                                  kMinute,       5 * kMinute,  10 * kMinute, 30 * kMinute,
                                  1.0,           5.0,          10.0,         30.0};
constexpr std::array kMetreSteps{1.0, 10.0, 100.0, 1e3, 1e4, kGridSquareMetres};

std::span<const double> stepsOf(scene::GridKind kind) {
  if (kind == scene::GridKind::kLatLon) return kDegreeSteps;
  return kMetreSteps;
}

int lastStepOf(scene::GridKind kind) {
  return static_cast<int>(stepsOf(kind).size()) - 1;
}

}  // namespace

bool GridSpacing::hasLines() const {
  return step.y <= lastStepOf(kind);
}

glm::dvec2 GridSpacing::apart(int coarser) const {
  const auto at = [&](int index) { return stepsOf(kind)[std::min(index, lastStepOf(kind))]; };
  return {at(step.x + coarser), at(step.y + coarser)};
}

glm::dvec2 GridSpacing::metresApart(Latitude latitude) const {
  if (kind != scene::GridKind::kLatLon) return apart();
  return apart() * kMetresPerDegree * glm::dvec2(std::cos(latitude.radians()), 1);
}

GridSpacing GridSpacing::widenedTo(double metres, Latitude latitude) const {
  const bool zoned = kind == scene::GridKind::kMgrs || kind == scene::GridKind::kUtm;
  const int last = lastStepOf(kind) + (zoned ? 1 : 0);
  GridSpacing wider = *this;
  for (const int axis : {0, 1}) {
    while (wider.step[axis] < last && wider.metresApart(latitude)[axis] < metres) {
      ++wider.step[axis];
    }
  }
  return wider;
}

Latitude nearestEquator(const TileKey& key) {
  const Bounds box = boundsOf(key);
  return Latitude(std::clamp(0.0, box.south, box.north));
}

GridSpacing gridSpacingFor(scene::GridKind kind, const AidScale& scale) {
  // Steps of ten need a lower limit than steps of two to five, or a square would fill the picture.
  const double leastPixels = kind == scene::GridKind::kLatLon ? 90 : 42;
  return GridSpacing{kind}.widenedTo(leastPixels * scale.pixelMetres, scale.latitude);
}

}  // namespace tellurion
