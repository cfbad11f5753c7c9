#include "geo/tiling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tellurion {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kCapRadiusDegrees = 90 - kMercatorLimit.degrees;

double tilesAcross(std::uint32_t level) {
  return static_cast<double>(std::uint64_t{1} << level);
}

double hemisphere(Face cap) {
  return cap == Face::kNorthCap ? 1 : -1;
}

// `square` spans -1 to 1, y upward. Longitude 0 points along +x.
LatLon placeOnCap(Face cap, glm::dvec2 square) {
  const double ring = std::max(std::abs(square.x), std::abs(square.y));
  double turn = 0;
  if (std::abs(square.x) > std::abs(square.y)) {
    turn = 45 * square.y / square.x + (square.x > 0 ? 0 : std::copysign(180.0, square.y));
  } else if (ring > 0) {
    turn = std::copysign(90.0, square.y) - 45 * square.x / square.y;
  }
  return latLon(hemisphere(cap) * (90 - ring * kCapRadiusDegrees), hemisphere(cap) * turn);
}

glm::dvec2 squareOnCap(Face cap, LatLon place) {
  const double ring = (90 - hemisphere(cap) * place.lat.degrees) / kCapRadiusDegrees;
  const double turn = std::remainder(hemisphere(cap) * place.lon.degrees, 360);
  if (std::abs(turn) <= 45) return ring * glm::dvec2(1, turn / 45);
  if (std::abs(turn) >= 135) return ring * glm::dvec2(-1, (std::copysign(180.0, turn) - turn) / 45);
  return ring * glm::dvec2((90 - std::abs(turn)) / 45, std::copysign(1.0, turn));
}

}  // namespace

std::string toString(const TileKey& key) {
  constexpr std::array kPrefixes{"", "north/", "south/"};
  return fmt::format("{}{}/{}/{}", kPrefixes[static_cast<std::size_t>(key.face)], key.level, key.x,
                     key.y);
}

LatLon placeInTile(const TileKey& key, glm::dvec2 uv) {
  const glm::dvec2 onFace = (glm::dvec2(key.x, key.y) + uv) / tilesAcross(key.level);
  const glm::dvec2 square(2 * onFace.x - 1, 1 - 2 * onFace.y);
  if (key.face != Face::kMercator) return placeOnCap(key.face, square);
  return {Latitude::fromRadians(std::atan(std::sinh(kPi * square.y))), Longitude(180 * square.x)};
}

glm::dvec2 uvInTile(const TileKey& key, LatLon place) {
  const double tiles = tilesAcross(key.level);
  glm::dvec2 square;
  if (key.face == Face::kMercator) {
    const double middle = (2 * key.x + 1) / tiles - 1;
    square = {middle + std::remainder(place.lon.degrees / 180 - middle, 2),
              std::asinh(std::tan(place.lat.radians())) / kPi};
  } else {
    square = squareOnCap(key.face, place);
  }
  return glm::dvec2(1 + square.x, 1 - square.y) * (tiles / 2) - glm::dvec2(key.x, key.y);
}

Face faceAt(LatLon place) {
  if (std::abs(place.lat.degrees) <= kMercatorLimit.degrees) return Face::kMercator;
  return place.lat.degrees > 0 ? Face::kNorthCap : Face::kSouthCap;
}

TileKey tileAt(LatLon place, std::uint32_t level) {
  const Face face = faceAt(place);
  const glm::dvec2 uv = uvInTile({.face = face}, place);
  const double tiles = tilesAcross(level);
  const auto index = [&](double fraction) {
    return static_cast<std::uint32_t>(std::clamp(fraction * tiles, 0.0, tiles - 1));
  };
  return {level, index(uv.x), index(uv.y), face};
}

TileKey neighbour(const TileKey& key, Side side) {
  constexpr std::array<glm::ivec2, 4> kSteps{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  const glm::ivec2 step = kSteps[static_cast<std::size_t>(side)];
  const std::uint32_t last = (1U << key.level) - 1;
  TileKey next{key.level, key.x + step.x, key.y + step.y, key.face};
  if (key.face == Face::kMercator) next.x &= last;
  if (next.x <= last && next.y <= last) return next;
  const LatLon across = placeInTile(key, 0.5 + 0.51 * glm::dvec2(step));
  return tileAt(across, key.face == Face::kMercator ? std::max(key.level, 2U) - 2 : key.zoom());
}

Bounds boundsOf(const TileKey& key) {
  if (key.face != Face::kMercator && key.level == 0) {
    return key.face == Face::kNorthCap ? Bounds{.south = kMercatorLimit.degrees}
                                       : Bounds{.north = -kMercatorLimit.degrees};
  }
  // Below a cap's root a tile lies in one quadrant of the square, so its corners are its extremes.
  const double middle = placeInTile(key, {0.5, 0.5}).lon.degrees;
  Bounds bounds{middle, 90, middle, -90};
  for (const glm::dvec2 corner : {glm::dvec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const LatLon place = placeInTile(key, corner);
    bounds.south = std::min(bounds.south, place.lat.degrees);
    bounds.north = std::max(bounds.north, place.lat.degrees);
    if (std::abs(place.lat.degrees) == 90) continue;
    const double lon = middle + std::remainder(place.lon.degrees - middle, 360);
    bounds.west = std::min(bounds.west, lon);
    bounds.east = std::max(bounds.east, lon);
  }
  return bounds;
}

double widthInRadians(const TileKey& key) {
  const double tiles = tilesAcross(key.level);
  if (key.face != Face::kMercator) {
    // Beside a diagonal, a step across the rings also moves π/4 as far along them.
    return 2 * kCapRadiusDegrees * kRadiansPerDegree * std::hypot(1, kPi / 4) / tiles;
  }
  const double nearestEquator = std::clamp<double>(tiles / 2, key.y, key.y + 1);
  return 2 * kPi / tiles / std::cosh(kPi * (1 - 2 * nearestEquator / tiles));
}

SubRectangle rectangleIn(const TileKey& ancestor, const TileKey& key) {
  const double scale = 1 / tilesAcross(key.level - ancestor.level);
  return {glm::dvec2(key.x, key.y) * scale - glm::dvec2(ancestor.x, ancestor.y), scale};
}

}  // namespace tellurion
