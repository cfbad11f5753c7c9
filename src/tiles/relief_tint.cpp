#include "tiles/relief_tint.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

#include "base/vectorised.h"
#include "geo/ellipsoid.h"
#include "geo/tiling.h"
#include "tiles/cubic.h"
#include "tiles/footprint.h"
#include "tiles/mottle.h"
#include "tiles/sea.h"

namespace tellurion {
namespace {

using Colour = glm::vec3;  // sRGB, from 0 to 255.

float ramp(float from, float to, float value) {
  const float t = lesser(greater((value - from) * (1 / (to - from)), 0.0F), 1.0F);
  return t * t * (3 - 2 * t);
}

// Heights in metres.
struct Belts {
  float latitude, treeLine, snowLine;
};

// Typical of each latitude's best-known mountains, in early summer.
Belts beltsAt(Latitude latitude) {
  constexpr auto kBelts = std::to_array<Belts>({{-90, -3000, -2000},
                                                {-65, -800, -200},
                                                {-55, 450, 900},
                                                {-45, 1150, 1700},
                                                {-32, 2800, 4300},
                                                {-18, 3900, 5500},
                                                {0, 3800, 4800},
                                                {28, 4000, 5250},
                                                {37.5F, 3500, 3950},
                                                {42.5F, 2350, 2850},
                                                {47, 1900, 2500},
                                                {50, 1450, 2200},
                                                {54, 420, 1500},
                                                {62, 700, 1350},
                                                {70, 200, 900},
                                                {90.1F, -1200, -600}});
  const auto degrees = static_cast<float>(latitude.degrees);
  const auto* north = std::ranges::upper_bound(kBelts, degrees, {}, &Belts::latitude);
  const auto* south = north - 1;
  const float t = (degrees - south->latitude) / (north->latitude - south->latitude);
  return {degrees, glm::mix(south->treeLine, north->treeLine, t),
          glm::mix(south->snowLine, north->snowLine, t)};
}

struct Site {
  float height;
  float slope;     // Rise over run.
  float poleward;  // The part of the slope that faces away from the sun.
  float hollow;    // From -1 on crests to 1 in gullies.
  float mottle;    // From about -1 to 1.
  float grain;     // The same, in patches of a few texels.
  float dryness;   // From 0 in green country to 1 in desert.
  Colour soil;
};

Colour landColour(const Site& site, const Belts& belts) {
  const float aboveTrees = site.height - belts.treeLine;
  const float patchy = site.mottle + 0.35F * site.grain;

  const Colour pasture =
      glm::mix(Colour(100, 126, 66), Colour(128, 140, 80), ramp(-0.9F, 0.9F, -site.mottle));
  const Colour scrub = glm::mix(site.soil, Colour(126, 128, 90), 0.6F * ramp(-0.5F, 1.2F, patchy));
  const Colour turf = glm::mix(Colour(120, 126, 76), Colour(132, 126, 90), site.dryness);
  Colour colour =
      glm::mix(glm::mix(pasture, scrub, site.dryness), turf, ramp(-600, 50, aboveTrees));
  colour *= 1 + 0.04F * site.grain;

  // Level land is farmed, and low land most of all. In dry country trees need height, shade or a
  // gully.
  const float wooded =
      2.6F * lesser(site.slope, 0.32F) + 0.42F * patchy + 0.15F * site.hollow -
      0.3F * ramp(260, 100, site.height) +
      site.dryness * (0.5F * site.poleward + 2 * ramp(-1500, -600, aboveTrees) - 1.35F);
  const float forest =
      ramp(0.25F, 0.6F, wooded) * ramp(60, -160, aboveTrees + 110 * patchy - 90 * site.hollow);
  const float conifers = ramp(-1700, -300, aboveTrees + 450 * site.mottle + 600 * site.poleward);
  const Colour trees = glm::mix(Colour(72, 98, 52), Colour(48, 70, 46), conifers);
  colour = glm::mix(colour, trees * (1 + 0.12F * site.grain), forest);

  const float belt = lesser(belts.snowLine - belts.treeLine, 900.0F);
  const float scree =
      ramp(0.1F, 0.7F, (aboveTrees + 90 * patchy + 350 * (site.slope - 0.45F)) / belt);
  const float cliff =
      ramp(1.0F, 1.45F,
           site.slope + 0.2F * patchy - 0.15F * site.hollow + 0.4F * ramp(-600, 200, aboveTrees));
  // Crags are darker than the rubble below them.
  const Colour rubble = glm::mix(Colour(150, 146, 136), site.soil, 0.3F * site.dryness);
  const Colour rock =
      glm::mix(rubble, Colour(112, 108, 104),
               ramp(0.3F, 1.5F, site.slope - 0.5F * site.hollow + 0.3F * site.mottle));
  colour = glm::mix(colour, rock * (1 + 0.05F * site.grain + 0.06F * site.mottle),
                    greater(scree, cliff));

  // Snow lies longest in shade and in gullies, and slides off cliffs.
  const float snowy = site.height - belts.snowLine + 70 * site.mottle + 10 * site.grain +
                      260 * site.poleward + 300 * site.hollow;
  const float snow =
      ramp(-80, 80, lesser(snowy, 700.0F) - 900 * ramp(0.6F, 1.9F, site.slope + 0.15F * patchy));
  return glm::mix(colour, Colour(240, 243, 248), snow);
}

// A row of a tile, and the four texels at some distance from each of its own, as far as the tile
// goes.
struct RowAround {
  RowAround(const Raster<float>& raster, int y, int distance)
      : middle(&raster.at(0, y)),
        north(&raster.at(0, std::max(y - distance, 0))),
        south(&raster.at(0, std::min(y + distance, kTileSpan - 1))) {
    std::fill_n(west.begin(), distance, middle[0]);
    std::copy_n(middle, kTileSpan - distance, west.begin() + distance);
    std::fill(std::copy_n(middle + distance, kTileSpan - distance, east.begin()), east.end(),
              middle[kTileSpan - 1]);
  }

  float meanAt(int x) const { return (west[x] + east[x] + north[x] + south[x]) / 4; }

  const float *middle, *north, *south;
  std::array<float, kTileSpan> west, east;
};

bool isZero(float height) {
  return std::abs(height) <= kSeaLevelTolerance;
}

// 1 for the built-in ocean's blues, and 0 once a coast is blurred into them.
float waterinessOf(Colour afar) {
  return ramp(1.55F, 1.75F, afar.b / (afar.g + 1));
}

// Bare ground is redder than it is green, and not dark.
float drynessOf(Colour afar) {
  return ramp(-0.12F, 0.1F, (afar.r - afar.g) / (afar.g + 20)) * ramp(35, 85, afar.r);
}

struct Row {
  RowAround heights, mottle;
  Belts belts;
  float run;         // Metres from a texel to those around it.
  float steepening;  // Averaging flattens slopes, by about this much.
  float north;       // From -1 to 1: how much the sun stands to the south.
  float climate;     // 1 if the colours from afar tell how dry the land is, or else 0.
};

// Of every texel, since a loop without branches is vectorised.
[[gnu::flatten]] TELLURION_VECTORISED std::array<std::array<float, kTileSpan>, 3> landColours(
    const Row& row, const Rgba* pixels) {
  std::array<std::array<float, kTileSpan>, 3> land;
  const RowAround &heights = row.heights, &mottle = row.mottle;
  for (int x = 0; x < kTileSpan; ++x) {
    const Colour afar(pixels[x].r, pixels[x].g, pixels[x].b);
    const glm::vec2 rise =
        glm::vec2(heights.east[x] - heights.west[x], heights.south[x] - heights.north[x]) *
        (row.steepening / (2 * row.run));
    const float bend = 7 * row.steepening * (heights.meanAt(x) - heights.middle[x]) / row.run;
    const Colour colour = landColour({.height = heights.middle[x],
                                      .slope = glm::length(rise),
                                      .poleward = lesser(greater(row.north * rise.y, -0.8F), 0.8F),
                                      .hollow = bend / (1 + std::abs(bend)),
                                      .mottle = mottle.middle[x],
                                      .grain = 5 * (mottle.middle[x] - mottle.meanAt(x)),
                                      .dryness = row.climate * drynessOf(afar),
                                      .soil = glm::mix(Colour(170, 154, 118), afar, 0.35F)},
                                     row.belts);
    land[0][x] = colour.r;
    land[1][x] = colour.g;
    land[2][x] = colour.b;
  }
  return land;
}

}  // namespace

void paintRelief(const TileKey& key, const ElevationTile& ground, const Raster<float>& strength,
                 bool climate, Image& colours) {
  const Raster<float> mottle = mottleOf(key);
  const bool mercator = key.face == Face::kMercator;
  // Land cover follows the shape of a hillside, not of each cell.
  const int reach = std::clamp(static_cast<int>(key.zoom()) - 10, 1, kTileBorder - 1);
  for (int y = 0; y < kTileSpan; ++y) {
    if (std::ranges::max(std::span(&strength.at(0, y), kTileSpan)) <= 0) continue;
    const Latitude latitude = placeInTile(key, {0.5, (y - kTileBorder + 0.5) / kTileSize}).lat;
    const auto texel =
        static_cast<float>(mercator ? std::ldexp(texelMetres({}), -static_cast<int>(key.level)) *
                                          std::cos(latitude.radians())
                                    : texelMetres(key));
    const Row row{
        .heights = {ground.heights, y, reach},
        .mottle = {mottle, y, 2},
        .belts = beltsAt(latitude),
        .run = texel * static_cast<float>(reach),
        .steepening = std::pow(std::max(texel / 40, 1.0F), 0.28F),
        // A cap's rows do not follow parallels, but all of it is ice.
        .north = mercator ? static_cast<float>(std::clamp(latitude.degrees / 30, -1.0, 1.0)) : 0,
        .climate = climate ? 1.0F : 0.0F};
    const auto land = landColours(row, &colours.at(0, y));
    const RowAround& around = row.heights;
    for (int x = 0; x < kTileSpan; ++x) {
      float weight = strength.at(x, y);
      if (weight <= 0) continue;
      Rgba& pixel = colours.at(x, y);
      const Colour afar(pixel.r, pixel.g, pixel.b);
      const float height = around.middle[x];
      const bool atSea = (ground.flags.at(x, y) & kSea) != 0;
      // Many DEMs are padded with zeros, of which the built-in imagery knows more.
      if (climate && isZero(height) && (isZero(around.west[x]) || isZero(around.east[x])) &&
          (isZero(around.north[x]) || isZero(around.south[x]))) {
        if (!atSea) continue;
        weight *= 1 - waterinessOf(afar);
      }
      Colour colour(land[0][x], land[1][x], land[2][x]);
      if (atSea) {
        const std::array<float, 3> sea = seaColour(height);
        colour = {sea[0], sea[1], sea[2]};
      }
      const glm::ivec3 bytes(glm::min(glm::mix(afar, colour, weight) + 0.5F, 255.0F));
      pixel = {static_cast<std::uint8_t>(bytes.r), static_cast<std::uint8_t>(bytes.g),
               static_cast<std::uint8_t>(bytes.b), 255};
    }
  }
}

}  // namespace tellurion
