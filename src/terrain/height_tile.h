#pragma once

#include <glm/vec2.hpp>

#include <algorithm>

#include "geo/tiling.h"
#include "terrain/body.h"
#include "tiles/tile.h"

namespace tellurion {

struct HeightRange {
  float low, high;

  HeightRange with(HeightRange other) const {
    return {std::min(low, other.low), std::max(high, other.high)};
  }
};

// An elevation tile as it is drawn: the sea raised to its level, and the ranges that bound it.
class HeightTile {
 public:
  HeightTile(const TileKey& key, const ElevationTile& tile, const Geoid& geoid, bool drainSea);

  const TileKey& key() const { return key_; }
  const TileDetail& detail() const { return detail_; }
  const Raster<float>& heights() const { return heights_; }
  // Empty where all the ground is known.
  const Raster<std::uint8_t>& flags() const { return flags_; }

  // Bilinear, above sea level. terrain.vert does the same.
  float heightAt(glm::dvec2 uv) const {
    const glm::dvec2 texel = uv * double{kTileSize} + (kTileBorder - 0.5);
    const glm::ivec2 cell(texel);
    const glm::vec2 t(texel - glm::dvec2(cell));
    const float* top = &heights().at(cell.x, cell.y);
    const float* bottom = top + kTileSpan;
    const float upper = top[0] + (top[1] - top[0]) * t.x;
    return upper + (bottom[0] + (bottom[1] - bottom[0]) * t.x - upper) * t.y;
  }

  bool knownAt(glm::dvec2 uv) const;

  // Bounds heightAt over a tile at or below this one.
  HeightRange rangeOver(const TileKey& part) const;

  // Bounds the geoid over this tile.
  HeightRange seaLevelRange() const { return seaLevel_; }

 private:
  // Ranges are stored for the tiles down to this many levels below.
  static constexpr std::uint32_t kRangeLevels = 5;

  HeightRange scan(std::uint32_t depth, std::uint32_t x, std::uint32_t y) const;

  TileKey key_;
  TileDetail detail_;
  Raster<float> heights_;
  Raster<std::uint8_t> flags_;
  std::array<Raster<HeightRange>, kRangeLevels + 1> ranges_;
  HeightRange seaLevel_;
};

}  // namespace tellurion
