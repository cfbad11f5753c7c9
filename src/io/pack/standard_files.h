// Writes one layer without borders as MBTiles or PMTiles.
#pragma once

#include <algorithm>
#include <cmath>

#include "geo/tiling.h"
#include "io/pack/pack_file.h"
#include "tiles/connection.h"

namespace tellurion {

struct StandardExport {
  const PackFile& pack;
  Connection& database;  // The pack's.
  const PackLayer& layer;
  std::filesystem::path file;  // Must not exist.
  std::string name;            // For errors.
  std::function<Result<>()> eachTile;
};

// Both formats want a box within Web Mercator's square, which cannot cross the antimeridian.
inline Bounds standardBounds(const PackLayer& layer) {
  const Bounds& box = layer.extent;
  const double limit = kMercatorLimit.degrees;
  const bool crosses = box.east > 180;
  return {crosses ? -180 : box.west, std::clamp(box.south, -limit, limit), crosses ? 180 : box.east,
          std::clamp(box.north, -limit, limit)};
}

// At which the data is a few tiles wide.
inline std::uint32_t centreZoom(const PackLayer& layer) {
  const double zoom = std::log2(4 * 360 / std::max(layer.bounds.east - layer.bounds.west, 1e-9));
  return std::clamp(static_cast<std::uint32_t>(zoom), layer.zooms.first, layer.zooms.last);
}

// github.com/mapbox/mbtiles-spec, version 1.3.
[[nodiscard]] Result<> writeMbtiles(const StandardExport& job);

// Makes a shard readable as MBTiles too.
[[nodiscard]] Result<> addMbtilesView(Connection& database, const PackLayer& layer);

[[nodiscard]] Result<> writePmtiles(const StandardExport& job);

}  // namespace tellurion
