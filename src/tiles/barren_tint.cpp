// The part of relief_tint.h for bodies where nothing grows.
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "geo/ellipsoid.h"
#include "geo/tiling.h"
#include "tiles/footprint.h"
#include "tiles/mottle.h"
#include "tiles/relief_tint.h"

namespace tellurion {

void paintBarrenRelief(const TileKey& key, const ElevationTile& ground,
                       const Raster<float>& strength, double radiusMetres, Rgba plain,
                       Image& colours) {
  // Factors on the body's own colour. Basins are darker and cooler, as their lavas and sands are.
  constexpr glm::vec3 kLow(0.74F, 0.76F, 0.8F), kHigh(1.26F, 1.24F, 1.19F);
  // Small bodies are the rougher for their size, and large ones have some kilometres of relief.
  const auto relief = static_cast<float>(std::min(0.03 * radiusMetres, 4000.0));
  const Raster<float> mottle = mottleOf(key);
  const Raster<float>& heights = ground.heights;
  const double texelRadians =
      (key.face == Face::kMercator ? std::ldexp(texelMetres({}), -static_cast<int>(key.level))
                                   : texelMetres(key)) /
      kWgs84.equatorialRadius;
  for (int y = 0; y < kTileSpan; ++y) {
    const Latitude latitude = placeInTile(key, {0.5, (y - kTileBorder + 0.5) / kTileSize}).lat;
    const auto run =
        static_cast<float>(2 * texelRadians * radiusMetres *
                           (key.face == Face::kMercator ? std::cos(latitude.radians()) : 1));
    const int above = std::max(y - 1, 0), below = std::min(y + 1, kTileSpan - 1);
    for (int x = 0; x < kTileSpan; ++x) {
      const float weight = strength.at(x, y);
      if (weight <= 0 || (ground.flags.at(x, y) & kSea) != 0) continue;
      const glm::vec2 rise(
          heights.at(std::min(x + 1, kTileSpan - 1), y) - heights.at(std::max(x - 1, 0), y),
          heights.at(x, below) - heights.at(x, above));
      const float height = heights.at(x, y) / relief;
      // Dust slides off steep ground, and bares fresh, pale rock.
      const float bare = glm::smoothstep(0.15F, 0.7F, glm::length(rise) / run);
      const glm::vec3 factor =
          glm::mix(kLow, kHigh, 0.5F + 0.5F * height / (1 + std::abs(height))) *
          (1 + 0.12F * bare + 0.025F * mottle.at(x, y));
      Rgba& pixel = colours.at(x, y);
      const glm::vec3 afar(pixel.r, pixel.g, pixel.b);
      const glm::vec3 soil =
          glm::mix(afar, glm::vec3(plain.r, plain.g, plain.b), static_cast<float>(plain.a) / 255);
      const glm::ivec3 bytes(glm::min(glm::mix(afar, soil * factor, weight) + 0.5F, 255.0F));
      pixel = {static_cast<std::uint8_t>(bytes.r), static_cast<std::uint8_t>(bytes.g),
               static_cast<std::uint8_t>(bytes.b), 255};
    }
  }
}

}  // namespace tellurion
