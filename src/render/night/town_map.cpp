#include "render/night/town_map.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "geo/ellipsoid.h"
#include "geo/tiling.h"
#include "places/kinds.h"

namespace tellurion {
namespace {

constexpr int kTilesRound = 1 << TownWindow::kLevel;
constexpr int kTexelsPerTile = 256;
constexpr std::size_t kMostInTile = 20'000;

double tileMetresAt(double latitudeRadians) {
  return 2 * std::numbers::pi * kWgs84.equatorialRadius / kTilesRound * std::cos(latitudeRadians);
}

// A gazetteer ranks every small capital as a city of half a million, and larger ones above their
// size too. The satellite's map gives the great cities their spread.
double peopleIn(const Place& town) {
  if (std::abs(town.importance - kCapitalImportance) < 1e-3) return 60e3;
  return std::min(populationOfImportance(town.importance), 1.5e6);
}

// Density falls off as a Gaussian, and is greater in larger towns.
void drawTown(Raster<std::uint8_t>& map, glm::dvec2 centre, const Place& town) {
  constexpr double kDensest = 6500e-6;  // People a square metre.
  const double people = peopleIn(town);
  const double density = 1900e-6 * std::pow(people / 1000, 0.2);
  const double texelMetres = tileMetresAt(town.position.lat.radians()) / kTexelsPerTile;
  const double trueRadius = std::sqrt(people / (std::numbers::pi * density)) / texelMetres;
  const double radius = std::max(trueRadius, 0.6);
  const double peak = std::min(density / kDensest, 1.0) * std::pow(trueRadius / radius, 2);

  const glm::ivec2 first = glm::max(glm::ivec2(centre - 2.3 * radius), 0);
  const glm::ivec2 last = glm::min(glm::ivec2(centre + 2.3 * radius), map.width - 1);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const glm::dvec2 offset = (glm::dvec2(x, y) + 0.5 - centre) / radius;
      std::uint8_t& texel = map.at(x, y);
      texel = static_cast<std::uint8_t>(
          std::lround(std::lerp(texel, 255.0, peak * std::exp(-glm::dot(offset, offset)))));
    }
  }
}

}  // namespace

TownWindow townWindowAround(LatLon place) {
  const glm::dvec2 tiles = uvInTile(kRootTiles[0], place) * double{kTilesRound};
  const glm::ivec2 corner = glm::ivec2(glm::round(tiles)) - TownWindow::kTiles / 2;
  return {corner.x, corner.y};
}

double townReachMetres(LatLon place) {
  // Tiles shrink towards the poles, and a town just outside the window would reach into it.
  constexpr double kUsableTiles = (TownWindow::kTiles - 1) / 2.0 - 0.45;
  return kUsableTiles * tileMetresAt(place.lat.radians()) *
         (1 - glm::smoothstep(72.0, 80.0, std::abs(place.lat.degrees)));
}

Raster<std::uint8_t> drawTowns(const Gazetteer& places, const TownWindow& window) {
  constexpr int kSide = TownWindow::kTiles * kTexelsPerTile;
  Raster<std::uint8_t> map(kSide, kSide);
  for (int y = 0; y < TownWindow::kTiles; ++y) {
    for (int x = 0; x < TownWindow::kTiles; ++x) {
      const TileKey tile{TownWindow::kLevel,
                         static_cast<std::uint32_t>((window.x + x) & (kTilesRound - 1)),
                         static_cast<std::uint32_t>(window.y + y)};
      for (const Place& place : places.prominentIn(tile, kMostInTile)) {
        if (!isSettlement(place.kind)) continue;
        drawTown(map, (glm::dvec2(x, y) + uvInTile(tile, place.position)) * double{kTexelsPerTile},
                 place);
      }
    }
  }
  return map;
}

}  // namespace tellurion
