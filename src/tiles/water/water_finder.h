// Where the ground lies under water, and how deep. docs/water.md gives the rules.
#pragma once

#include <glm/vec2.hpp>

#include "tiles/shared_cache.h"
#include "tiles/tile_provider.h"

namespace tellurion {

// No light reaches further down.
inline constexpr float kDeepestDrawnMetres = 200;

// The water in a tile, texel for texel.
struct WaterTile {
  // Half floats, in metres. They pass through 0 at the shore, and are negative on land.
  Raster<std::uint16_t> depths;
  float deepest = 0;
  bool holdsSea = false;
  bool holdsLand = false;

  float depthAt(glm::dvec2 uv) const;  // Bilinear. render/water/depths.glsl does the same.
};

// Any thread may call it.
class WaterFinder {
 public:
  explicit WaterFinder(std::shared_ptr<const TileProvider> provider)
      : provider_(std::move(provider)) {}

  // Raises the provider's tile to the surface of the sea and of lakes. Null where all is dry. After
  // a stop the result is incomplete.
  std::shared_ptr<const WaterTile> fill(const TileKey& key, ElevationTile& tile, float seaLevel,
                                        const std::stop_token& stop) const;

 private:
  // What a tile's children need to know of the water around them. Each raster may be empty.
  struct Findings {
    Raster<float> lakeLevels;   // As findLakes gives them.
    Raster<float> shoreMetres;  // Empty where no shore is near.
    bool wet = false;
    std::size_t bytes() const { return lakeLevels.bytes() + shoreMetres.bytes(); }
  };
  struct Request {
    TileKey key;
    float seaLevel;
    Fidelity fidelity;
    bool operator==(const Request&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Request& request) const {
      return std::hash<TileKey>()(request.key);
    }
  };
  class Survey;

  std::shared_ptr<const Findings> findings(const Request& request,
                                           const std::stop_token& stop) const;

  std::shared_ptr<const TileProvider> provider_;
  mutable SharedCache<Request, Findings, Hash> found_{std::size_t{8} << 20};
};

}  // namespace tellurion
