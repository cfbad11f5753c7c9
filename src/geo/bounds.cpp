#include "geo/bounds.h"

#include <algorithm>
#include <cmath>

namespace tellurion {
namespace {

// In [0, 360).
double degreesEastward(double from, double to) {
  return to - from - 360 * std::floor((to - from) / 360);
}

}  // namespace

Bounds Bounds::between(double west, double south, double east, double north) {
  if (east - west >= 360) return {-180, south, 180, north};
  const double turns = 360 * std::floor((west + 180) / 360);
  return {west - turns, south, east - turns + (east < west ? 360 : 0), north};
}

bool Bounds::contains(LatLon place) const {
  return place.lat.degrees >= south && place.lat.degrees <= north &&
         degreesEastward(west, place.lon.degrees) <= east - west;
}

bool Bounds::intersects(const Bounds& other) const {
  return other.south <= north && other.north >= south &&
         (degreesEastward(west, other.west) <= east - west ||
          degreesEastward(other.west, west) <= other.east - other.west);
}

LatLon Bounds::centre() const {
  return latLon((south + north) / 2, std::remainder((west + east) / 2, 360));
}

Bounds united(const Bounds& a, const Bounds& b) {
  const auto widthFrom = [](const Bounds& first, const Bounds& second) {
    return std::max(first.east - first.west,
                    degreesEastward(first.west, second.west) + second.east - second.west);
  };
  const double fromA = widthFrom(a, b);
  const double fromB = widthFrom(b, a);
  const double west = fromA <= fromB ? a.west : b.west;
  return Bounds::between(west, std::min(a.south, b.south), west + std::min(fromA, fromB),
                         std::max(a.north, b.north));
}

}  // namespace tellurion
