// Writes one layer without borders as MBTiles or PMTiles.
#pragma once

#include <glm/common.hpp>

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

// Both formats want a box within Web Mercator's square, which cannot cross the antimeridian. It
// ends on the edges of texels, or GDAL would shift the picture to meet it.
inline Bounds standardBounds(const PackLayer& layer) {
  const Bounds& box = layer.extent;
  const double texels = std::ldexp(kTileSize, static_cast<int>(layer.zooms.last));
  const auto corner = [&](double lat, double lon, auto outward) {
    const double limit = kMercatorLimit.degrees;
    const double v = uvInTile({}, latLon(std::clamp(lat, -limit, limit), 0)).y;
    const glm::dvec2 texel = outward(glm::dvec2((lon + 180) / 360, v) * texels);
    return placeInTile({}, glm::clamp(texel / texels, 0.0, 1.0));
  };
  const bool crosses = box.east > 180;
  const LatLon first =
      corner(box.north, crosses ? -180 : box.west, [](glm::dvec2 at) { return glm::floor(at); });
  const LatLon last =
      corner(box.south, crosses ? 180 : box.east, [](glm::dvec2 at) { return glm::ceil(at); });
  return {first.lon.degrees, last.lat.degrees, last.lon.degrees, first.lat.degrees};
}

// At which the data is a few tiles wide.
inline std::uint32_t centreZoom(const PackLayer& layer) {
  const double zoom = std::log2(4 * 360 / std::max(layer.bounds.east - layer.bounds.west, 1e-9));
  return std::clamp(static_cast<std::uint32_t>(zoom), layer.zooms.first, layer.zooms.last);
}

// The metadata's vector_layers, which readers need, found by decoding every tile.
[[nodiscard]] Result<std::string> listVectorLayers(const PackFile& pack, const PackLayer& layer,
                                                   Connection& database);

[[nodiscard]] Result<> writeMbtiles(const StandardExport& job);

// Makes a shard readable as MBTiles too.
[[nodiscard]] Result<> addMbtilesView(Connection& database, const PackLayer& layer);

[[nodiscard]] Result<> writePmtiles(const StandardExport& job);

}  // namespace tellurion
