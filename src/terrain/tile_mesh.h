#pragma once

#include <glm/gtc/type_precision.hpp>

#include "terrain/triangulation.h"

namespace tellurion {

struct MeshVertex {
  glm::vec3 position;  // At sea level, relative to the mesh's centre.
  glm::vec3 up;
  glm::u8vec2 grid;
  std::uint8_t skirt;  // 1 on a skirt's lower edge.
  std::uint8_t unused;

  glm::dvec2 uv() const { return glm::dvec2(grid) / double{kGridCells}; }
};

inline constexpr int kMaxMeshVertices = kGridPoints + 4 * kGridCells;
inline constexpr int kMaxMeshIndices = 6 * (kGridCells * kGridCells + 4 * kGridCells);

// How far a skirt's lower edge stands out, in tile widths. From straight above, an upright skirt
// would not cover the slits between curved edges.
inline constexpr double kSkirtFlare = 1.0 / 512;

// Sea level over a tile. The geoid is smooth enough to be interpolated from a few samples.
class SeaLevels {
 public:
  SeaLevels() = default;
  SeaLevels(const TileKey& key, const Geoid& geoid);

  double at(glm::dvec2 uv) const;  // Metres above the ellipsoid.

 private:
  static constexpr int kCells = 4;

  std::array<std::array<double, kCells + 1>, kCells + 1> samples_{};
};

// A tile's triangles at sea level. Heights are added when it is drawn, so a mesh stays valid, if
// not ideal, when finer heights arrive.
struct TileMesh {
  Ecef centre;
  std::vector<MeshVertex> vertices;    // The skirt's come last, clockwise from the top left.
  std::vector<std::uint16_t> indices;  // The skirt's come last.
  std::size_t groundIndices;           // How many precede them.
  SeaLevels seaLevels;
};

// `corners` comes from triangulate.
TileMesh buildMesh(const TileKey& key, const std::vector<std::uint16_t>& corners, const Body& body);

}  // namespace tellurion
