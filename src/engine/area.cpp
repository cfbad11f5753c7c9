#include "engine/area.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "geo/tiling.h"

namespace tellurion {
namespace {

// The radius of the parallel.
double metresFromAxis(double latDegrees, const Ellipsoid& on) {
  return on.toEcef({latLon(latDegrees, 0), {}}).x;
}

std::string kilometres(double metres) {
  return fmt::format("{:.{}f}", metres / 1000, metres < 9950 ? 1 : 0);
}

}  // namespace

Bounds areaAround(LatLon centre, double radiusMetres, const Ellipsoid& on) {
  const auto reach = [&](double pole, double bearing) {
    if (courseBetween(centre, latLon(pole, 0), on).metres <= radiusMetres) return pole;
    return destination(centre, {radiusMetres, Degrees(bearing)}, on).lat.degrees;
  };
  const double south = reach(-90, 180), north = reach(90, 0);
  const double radius = metresFromAxis(centre.lat.degrees, on) / std::cos(centre.lat.radians());
  const double sine = std::sin(radiusMetres / radius) / std::cos(centre.lat.radians());
  if (south == -90 || north == 90 || sine >= 1) return {-180, south, 180, north};
  const double half = std::asin(sine) / kRadiansPerDegree;
  return Bounds::between(centre.lon.degrees - half, south, centre.lon.degrees + half, north);
}

glm::dvec2 sidesInMetres(const Bounds& area) {
  return {(area.east - area.west) * kRadiansPerDegree *
              metresFromAxis(area.centre().lat.degrees, kWgs84),
          courseBetween(latLon(area.south, 0), latLon(area.north, 0)).metres};
}

std::string sidesText(const Bounds& area) {
  const glm::dvec2 sides = sidesInMetres(area);
  if (std::max(sides.x, sides.y) < 1000) return fmt::format("{:.0f} × {:.0f} m", sides.x, sides.y);
  return fmt::format("{} × {} km", kilometres(sides.x), kilometres(sides.y));
}

std::string boundsText(const Bounds& area) {
  constexpr double kSteps = 1e5;
  constexpr double kSlack = 1e-4;  // Of a step: 11.3 is not to become 11.30001.
  const auto down = [](double degrees) { return std::floor(degrees * kSteps + kSlack) / kSteps; };
  const auto up = [&](double degrees) { return 0 - down(-degrees); };
  return fmt::format("{:.8g},{:.8g},{:.8g},{:.8g}", down(area.west), down(area.south),
                     up(area.east > 180 ? area.east - 360 : area.east), up(area.north));
}

glm::dvec2 onMercator(double latDegrees, double lonDegrees) {
  const double lat = std::clamp(latDegrees, -kMercatorLimit.degrees, kMercatorLimit.degrees);
  return {(lonDegrees + 180) / 360, std::clamp(uvInTile({}, latLon(lat, 0)).y, 0.0, 1.0)};
}

LatLon fromMercator(glm::dvec2 point) {
  return placeInTile({}, point);
}

TileBlock::TileBlock(const Bounds& area, std::uint32_t tileLevel) : level(tileLevel) {
  const double side = std::ldexp(1, static_cast<int>(level));
  const glm::dvec2 first = onMercator(area.north, area.west) * side;
  const glm::dvec2 last = onMercator(area.south, area.east) * side;
  x = static_cast<std::uint32_t>(first.x);
  y = static_cast<std::uint32_t>(std::min(first.y, side - 1));
  columns = static_cast<std::uint32_t>(std::clamp(std::ceil(last.x) - x, 1.0, side));
  rows = static_cast<std::uint32_t>(std::max(std::ceil(last.y) - y, 1.0));
}

std::vector<TileKey> TileBlock::keys() const {
  std::vector<TileKey> all;
  all.reserve(count());
  for (std::uint32_t column = x; column < x + columns; ++column) {
    for (std::uint32_t row = y; row < y + rows; ++row) {
      all.push_back({level, column % (1U << level), row});
    }
  }
  return all;
}

}  // namespace tellurion
