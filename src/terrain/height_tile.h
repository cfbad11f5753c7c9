#pragma once

#include <glm/vec2.hpp>

#include <algorithm>
#include <memory>
#include <optional>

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

// Heights above sea level over a tile. Sample (i, j) lies at uv = ((i, j) - origin) / cells.
struct HeightGrid {
  Raster<float> samples;
  double origin, cells;

  // Bilinear. heights.glsl does the same.
  float at(glm::dvec2 uv) const {
    const glm::dvec2 position = origin + uv * cells;
    const glm::ivec2 cell(position);
    const glm::vec2 t(position - glm::dvec2(cell));
    const float* top = &samples.at(cell.x, cell.y);
    const float* bottom = top + samples.width;
    const float upper = top[0] + (top[1] - top[0]) * t.x;
    return upper + (bottom[0] + (bottom[1] - bottom[0]) * t.x - upper) * t.y;
  }
};

// The tile with the sea at its level.
ElevationTile withSeaRaised(ElevationTile tile);

struct WaterTile;

// What Light::kSun knows of the sea and the lakes that a tile's heights were raised to.
struct TileWater {
  std::optional<float> seaLevel;          // Nothing if no water was looked for.
  std::shared_ptr<const WaterTile> tile;  // Null if there is none.
};

// What meshes, bounds and picking keep of an elevation tile.
class HeightTile {
 public:
  HeightTile(const TileKey& key, ElevationTile tile, const Geoid& geoid, TileWater water = {});

  const TileKey& key() const { return key_; }
  const TileDetail& detail() const { return detail_; }

  // Every texel of a finest tile. Of one that has children, only the points that its own grid and
  // theirs pass through, which is a quarter of the memory.
  const HeightGrid& grid() const { return grid_; }
  float heightAt(glm::dvec2 uv) const { return grid_.at(uv); }

  bool knownAt(glm::dvec2 uv) const;

  const TileWater& water() const { return water_; }

  // Bounds heightAt over a tile at or below this one.
  HeightRange rangeOver(const TileKey& part) const;

  // Bounds the geoid over this tile, with room for waves and for the floor beneath them.
  HeightRange seaLevelRange() const { return seaLevel_; }

 private:
  // Ranges are stored for the tiles down to this many levels below.
  static constexpr std::uint32_t kRangeLevels = 5;

  void measureRanges();
  HeightRange scan(std::uint32_t depth, std::uint32_t x, std::uint32_t y) const;

  TileKey key_;
  TileDetail detail_;
  HeightGrid grid_;
  Raster<std::uint8_t> flags_;  // Empty where all the ground is known.
  std::array<Raster<HeightRange>, kRangeLevels + 1> ranges_;
  HeightRange seaLevel_;
  TileWater water_;
};

}  // namespace tellurion
