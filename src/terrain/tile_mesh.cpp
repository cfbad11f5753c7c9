#include "terrain/tile_mesh.h"

#include <glm/common.hpp>

#include "geo/tile_lattice.h"

namespace tellurion {
namespace {

// The points of a tile's grid at sea level.
class SeaSurface {
 public:
  SeaSurface(const TileKey& key, const Body& body)
      : ellipsoid_(body.ellipsoid), lattice_(key), levels_(key, body.geoid) {}

  const SeaLevels& levels() const { return levels_; }

  glm::dvec3 up(glm::ivec2 point) const { return lattice_.up(point.x, point.y); }

  Ecef at(glm::ivec2 point) const {
    const glm::dvec3 normal = up(point);
    return ellipsoid_.pointWithNormal(normal) +
           normal * levels_.at(glm::dvec2(point) / double{kGridCells});
  }

 private:
  Ellipsoid ellipsoid_;
  TileLattice<kGridCells> lattice_;
  SeaLevels levels_;
};

constexpr std::uint16_t kUnused = 0xffff;
using VertexOfPoint = std::array<std::uint16_t, kGridPoints>;

void addSkirt(TileMesh& mesh, const VertexOfPoint& vertexOf, const SeaSurface& sea) {
  std::vector<std::uint16_t> rim;
  int point = 0;
  for (const int step : {1, kGridSide, -1, -kGridSide}) {
    for (int i = 0; i < kGridCells; ++i, point += step) {
      if (vertexOf[point] != kUnused) rim.push_back(vertexOf[point]);
    }
  }
  const std::size_t first = mesh.vertices.size();
  for (std::size_t i = 0; i < rim.size(); ++i) {
    MeshVertex lower = mesh.vertices[rim[i]];
    const glm::ivec2 edge(lower.grid);
    const Ecef onEdge = sea.at(edge);
    const Ecef inside = sea.at(glm::clamp(edge, 1, kGridCells - 1));
    lower.position = onEdge + (onEdge - inside) * (kSkirtFlare * kGridCells) - mesh.centre;
    lower.skirt = 1;
    mesh.vertices.push_back(lower);

    const std::size_t next = (i + 1) % rim.size();
    const auto below = static_cast<std::uint16_t>(first + i);
    const auto belowNext = static_cast<std::uint16_t>(first + next);
    mesh.indices.insert(mesh.indices.end(),
                        {rim[i], rim[next], below, below, rim[next], belowNext});
  }
}

}  // namespace

SeaLevels::SeaLevels(const TileKey& key, const Geoid& geoid) {
  for (int row = 0; row <= kCells; ++row) {
    for (int column = 0; column <= kCells; ++column) {
      const LatLon place = placeInTile(key, glm::dvec2(column, row) / double{kCells});
      samples_[row][column] = geoid.seaLevel(place).metres;
    }
  }
}

double SeaLevels::at(glm::dvec2 uv) const {
  const glm::ivec2 cell = glm::clamp(glm::ivec2(uv * double{kCells}), 0, kCells - 1);
  const glm::dvec2 t = uv * double{kCells} - glm::dvec2(cell);
  const auto alongRow = [&](int row) {
    return glm::mix(samples_[row][cell.x], samples_[row][cell.x + 1], t.x);
  };
  return glm::mix(alongRow(cell.y), alongRow(cell.y + 1), t.y);
}

TileMesh buildMesh(const TileKey& key, const std::vector<std::uint16_t>& corners,
                   const Body& body) {
  const SeaSurface sea(key, body);
  TileMesh mesh{.centre = sea.at(glm::ivec2(kGridCells / 2)),
                .groundIndices = corners.size(),
                .seaLevels = sea.levels()};
  // The rim of a uniform grid with as many triangles, and a little more.
  const auto rim = static_cast<std::size_t>(2 * std::sqrt(corners.size()));
  mesh.vertices.reserve(corners.size() / 6 + 2 * rim);
  mesh.indices.reserve(corners.size() + 6 * rim);

  VertexOfPoint vertexOf;
  vertexOf.fill(kUnused);
  for (const std::uint16_t corner : corners) {
    if (vertexOf[corner] == kUnused) {
      vertexOf[corner] = static_cast<std::uint16_t>(mesh.vertices.size());
      const glm::ivec2 point(corner % kGridSide, corner / kGridSide);
      mesh.vertices.push_back({sea.at(point) - mesh.centre, sea.up(point), point});
    }
    mesh.indices.push_back(vertexOf[corner]);
  }
  addSkirt(mesh, vertexOf, sea);
  return mesh;
}

}  // namespace tellurion
