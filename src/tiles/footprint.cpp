#include "tiles/footprint.h"

#include <glm/common.hpp>

#include <cmath>

#include "geo/ellipsoid.h"
#include "geo/tiling.h"

namespace tellurion {
namespace {

constexpr double kMetresPerDegree = kWgs84.equatorialRadius * kRadiansPerDegree;

// In uv.
struct Box {
  glm::dvec2 low{HUGE_VAL}, high{-HUGE_VAL};

  void add(glm::dvec2 uv) {
    low = glm::min(low, uv);
    high = glm::max(high, uv);
  }
};

Box boxOnMercator(const Bounds& bounds, const TileKey& key, Window area) {
  const auto v = [&](double lat) {
    return uvInTile(key, latLon(std::clamp(lat, -89.99, 89.99), 0)).y;
  };
  const double tiles = std::ldexp(1.0, static_cast<int>(key.level));
  const auto u = [&](double lon) { return (lon + 180) / 360 * tiles - key.x; };
  Box box;
  for (const double turn : {-720, -360, 0, 360}) {
    const double left = u(bounds.west + turn), right = u(bounds.east + turn);
    if (right * kTileSize < area.x || left * kTileSize > area.x + area.width) continue;
    box.add({left, v(bounds.north)});
    box.add({right, v(bounds.south)});
  }
  return box;
}

// Parallels are squares on a cap, with their corners at 45° and every 90° from there.
Box boxOnCap(const Bounds& bounds, const TileKey& key) {
  Box box;
  const auto addMeridian = [&](double lon) {
    box.add(uvInTile(key, latLon(bounds.south, lon)));
    box.add(uvInTile(key, latLon(bounds.north, lon)));
  };
  addMeridian(bounds.west);
  addMeridian(bounds.east);
  for (int corner = -135; corner < bounds.east; corner += 90) {
    if (corner > bounds.west) addMeridian(corner);
  }
  return box;
}

}  // namespace

double texelMetres(const TileKey& key) {
  return widthInRadians(key) * kWgs84.equatorialRadius / kTileSize;
}

double extentMetres(const Bounds& bounds) {
  const double nearestEquator = std::clamp(0.0, bounds.south, bounds.north);
  return kMetresPerDegree *
         std::max(bounds.north - bounds.south,
                  (bounds.east - bounds.west) * std::cos(nearestEquator * kRadiansPerDegree));
}

Bounds grown(const Bounds& bounds, double metres) {
  const double degrees = metres / kMetresPerDegree;
  const double south = std::max(bounds.south - degrees, -90.0);
  const double north = std::min(bounds.north + degrees, 90.0);
  const double sideways =
      std::min(180.0, degrees / std::cos(std::max(-south, north) * kRadiansPerDegree));
  return Bounds::between(bounds.west - sideways, south, bounds.east + sideways, north);
}

Bounds boundsAround(const TileKey& key, double margin) {
  if (key.face != Face::kMercator) return grown(boundsOf(key), margin * texelMetres(key));
  const LatLon topLeft = placeInTile(key, glm::dvec2(-margin / kTileSize));
  const LatLon bottomRight = placeInTile(key, glm::dvec2(1 + margin / kTileSize));
  return Bounds::between(topLeft.lon.degrees, bottomRight.lat.degrees, bottomRight.lon.degrees,
                         topLeft.lat.degrees);
}

Window texelsWithin(const Bounds& bounds, const TileKey& key, Window area) {
  const Box box =
      key.face == Face::kMercator ? boxOnMercator(bounds, key, area) : boxOnCap(bounds, key);
  const glm::dvec2 first(area.x, area.y), end = first + glm::dvec2(area.width, area.height);
  const glm::ivec2 low(glm::clamp(glm::floor(box.low * double{kTileSize}), first, end));
  const glm::ivec2 high(glm::clamp(glm::ceil(box.high * double{kTileSize}), first, end));
  return {low.x, low.y, high.x - low.x, high.y - low.y};
}

}  // namespace tellurion
