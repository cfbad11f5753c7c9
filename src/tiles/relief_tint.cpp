#include "tiles/relief_tint.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

#include "geo/ellipsoid.h"
#include "geo/tiling.h"
#include "tiles/footprint.h"
#include "tiles/mottle.h"
#include "tiles/sea.h"

namespace tellurion {
namespace {

using Colour = glm::vec3;  // sRGB, from 0 to 255.

float ramp(float from, float to, float value) {
  const float t = std::min(std::max((value - from) * (1 / (to - from)), 0.0F), 1.0F);
  return t * t * (3 - 2 * t);
}

// The natural tree line in metres, every 10° from the equator. After Körner, "A re-assessment of
// high elevation treeline positions and their explanation", 1998.
float treeLineAt(double latitude) {
  constexpr std::array<float, 10> kNorth{3800, 3850, 4000, 4000, 3350, 1500, 500, 100, -600, -1200};
  constexpr std::array<float, 10> kSouth{3800, 3900, 3900,  3000,  1500,
                                         700,  -100, -1500, -2000, -2000};
  const auto& line = latitude < 0 ? kSouth : kNorth;
  const double tens = std::min(std::abs(latitude), 89.9) / 10;
  const auto index = static_cast<std::size_t>(tens);
  return glm::mix(line[index], line[index + 1], static_cast<float>(tens - std::floor(tens)));
}

struct Site {
  float height, treeLine;
  float slope;     // Rise over run.
  float poleward;  // The part of the slope that faces away from the sun.
  float hollow;    // From -1 on crests to 1 in gullies.
  float mottle;    // From about -1 to 1.
  float dryness;   // From 0 in green country to 1 in desert.
  Colour soil;
};

Colour landColour(const Site& site) {
  const float aboveTrees = site.height - site.treeLine;
  const float tone = 1 + 0.07F * site.mottle;

  const Colour pasture = glm::mix(Colour(108, 134, 68), site.soil, site.dryness);
  const Colour turf = glm::mix(Colour(122, 130, 76), Colour(146, 134, 98), site.dryness);
  Colour colour = glm::mix(pasture, turf, ramp(-700, 100, aboveTrees));

  // Level land is farmed. In dry country trees need height, shade or a gully.
  const float wooded =
      3.2F * std::min(site.slope, 0.3F) + 0.3F * site.mottle + 0.15F * site.hollow +
      site.dryness * (0.4F * site.poleward + 1.3F * ramp(-1400, -500, aboveTrees) - 1.3F);
  const float forest =
      ramp(0.3F, 0.6F, wooded) * ramp(60, -140, aboveTrees + 130 * site.mottle - 50 * site.hollow);
  const Colour trees =
      glm::mix(Colour(62, 96, 50), Colour(44, 72, 48), ramp(-1500, -400, aboveTrees));
  colour = glm::mix(colour, trees, forest);

  const float scree = ramp(200, 650, aboveTrees + 160 * site.mottle + 300 * (site.slope - 0.4F));
  const float cliff = ramp(
      0.85F, 1.2F,
      site.slope + 0.16F * site.mottle - 0.1F * site.hollow + 0.25F * ramp(-400, 300, aboveTrees));
  const Colour rock = glm::mix(Colour(138, 134, 128),
                               glm::mix(Colour(146, 134, 122), site.soil, 0.3F), site.dryness);
  colour = glm::mix(colour, rock, std::max(scree, cliff)) * tone;

  // Snow lies longest in shade and in gullies, and slides off cliffs.
  const float snowLine = 350 + 0.3F * std::max(site.treeLine, 1000.0F);
  const float snowy =
      aboveTrees - snowLine + 90 * site.mottle + 260 * site.poleward + 170 * site.hollow;
  const float snow = ramp(-50, 50, std::min(snowy, 900.0F) - 1100 * ramp(0.6F, 1.6F, site.slope));
  return glm::mix(colour, Colour(240, 243, 248), snow);
}

}  // namespace

void paintRelief(const TileKey& key, const ElevationTile& ground, const Raster<float>& strength,
                 bool climate, Image& colours) {
  const Raster<float> mottle = mottleOf(key);
  const Raster<float>& heights = ground.heights;
  const bool mercator = key.face == Face::kMercator;
  for (int y = 0; y < kTileSpan; ++y) {
    const Latitude latitude = placeInTile(key, {0.5, (y - kTileBorder + 0.5) / kTileSize}).lat;
    const auto texel =
        static_cast<float>(mercator ? std::ldexp(texelMetres({}), -static_cast<int>(key.level)) *
                                          std::cos(latitude.radians())
                                    : texelMetres(key));
    // Averaging flattens slopes, by about this much.
    const float steepening = std::pow(std::max(texel / 40, 1.0F), 0.28F);
    const float north =
        mercator ? static_cast<float>(std::clamp(latitude.degrees / 30, -1.0, 1.0)) : 0;
    const float treeLine = treeLineAt(latitude.degrees);
    const int up = std::max(y - 1, 0), down = std::min(y + 1, kTileSpan - 1);
    for (int x = 0; x < kTileSpan; ++x) {
      const float weight = strength.at(x, y);
      if (weight <= 0) continue;
      Rgba& pixel = colours.at(x, y);
      const Colour afar(pixel.r, pixel.g, pixel.b);
      const float height = heights.at(x, y);
      Colour colour;
      if ((ground.flags.at(x, y) & kSea) != 0) {
        const std::array<float, 3> sea = seaColour(height);
        colour = {sea[0], sea[1], sea[2]};
      } else {
        const float west = heights.at(std::max(x - 1, 0), y),
                    east = heights.at(std::min(x + 1, kTileSpan - 1), y);
        const glm::vec2 rise = glm::vec2(east - west, heights.at(x, down) - heights.at(x, up)) *
                               (steepening / (2 * texel));
        const float bend =
            (west + east + heights.at(x, up) + heights.at(x, down) - 4 * height) / texel;
        const float hollow = bend * std::max(1.0F, 40 / texel) * 2;
        const float dryness =
            climate ? ramp(-0.12F, 0.1F, (afar.r - afar.g) / (afar.g + 20)) * ramp(35, 85, afar.r)
                    : 0;
        colour =
            landColour({height, treeLine, glm::length(rise),
                        std::clamp(north * rise.y, -0.8F, 0.8F), hollow / (1 + std::abs(hollow)),
                        mottle.at(x, y), dryness, glm::mix(Colour(170, 152, 112), afar, 0.4F)});
      }
      const glm::ivec3 bytes(glm::min(glm::mix(afar, colour, weight) + 0.5F, 255.0F));
      pixel = {static_cast<std::uint8_t>(bytes.r), static_cast<std::uint8_t>(bytes.g),
               static_cast<std::uint8_t>(bytes.b), 255};
    }
  }
}

}  // namespace tellurion
