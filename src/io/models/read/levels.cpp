#include <meshoptimizer.h>

#include "io/models/read/readers.h"

namespace tellurion::models {
namespace {

using assets::ModelVertex;
using Indices = std::vector<std::uint32_t>;

constexpr std::size_t kFewestIndices = 96;
constexpr int kMostLevels = 12;
// meshoptimizer reports a root mean square, and the farthest point strays about twice that.
constexpr float kWorstOverMean = 2;

// For each vertex, the first that differs from it in no more than its normal. The creases of a
// flat-shaded mesh would otherwise be seams, across which nothing collapses.
Indices twinsOf(const assets::Mesh& mesh, bool mapped) {
  std::vector<ModelVertex> plain = mesh.vertices;
  for (ModelVertex& vertex : plain) {
    vertex.normal = {};
    if (!mapped) vertex.uv = {};
  }
  Indices twins(plain.size());
  meshopt_generateVertexRemap(twins.data(), nullptr, plain.size(), plain.data(), plain.size(),
                              sizeof(ModelVertex));
  return twins;
}

// Gives each corner the vertex of its family that faces most as the triangle does.
Indices withNormals(Indices indices, const assets::Mesh& mesh,
                    const std::vector<Indices>& families) {
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const auto at = [&](std::size_t k) {
      return mesh.vertices[families[indices[i + k]][0]].position;
    };
    const glm::vec3 facing = glm::cross(at(1) - at(0), at(2) - at(0));
    for (std::size_t k = i; k < i + 3; ++k) {
      indices[k] = std::ranges::max(families[indices[k]], {}, [&](std::uint32_t vertex) {
        return glm::dot(mesh.vertices[vertex].normal, facing);
      });
    }
  }
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), mesh.vertices.size());
  return indices;
}

}  // namespace

void addLevels(assets::Mesh& mesh, const assets::Material& material) {
  if (mesh.levels[0].indices.size() <= kFewestIndices) return;
  const bool mapped = material.colourMap || material.emissionMap || material.normalMap ||
                      material.metalRoughMap || material.occlusionMap;
  const Indices twins = twinsOf(mesh, mapped);
  std::vector<Indices> families(std::ranges::max(twins) + 1);
  std::vector<glm::vec3> points(families.size());
  bool painted = false;
  for (std::uint32_t vertex = 0; vertex < twins.size(); ++vertex) {
    families[twins[vertex]].push_back(vertex);
    points[twins[vertex]] = mesh.vertices[vertex].position;
    painted |= mesh.vertices[vertex].colour != mesh.vertices[0].colour ||
               mesh.vertices[vertex].joints != mesh.vertices[0].joints;
  }
  Indices indices = mesh.levels[0].indices;
  for (std::uint32_t& index : indices) index = twins[index];
  const float extent = meshopt_simplifyScale(&points[0].x, points.size(), sizeof points[0]);

  float error = 0;
  for (int level = 1; level < kMostLevels && indices.size() > kFewestIndices; ++level) {
    Indices fewer(indices.size());
    float strayed = 0;
    // The allowance doubles, so that no level gives up much for its last few triangles.
    const float allowed = std::ldexp(1.0F, level - kMostLevels);
    fewer.resize(meshopt_simplify(fewer.data(), indices.data(), indices.size(), &points[0].x,
                                  points.size(), sizeof points[0], indices.size() / 9 * 3, allowed,
                                  0, &strayed));
    // Seams stop that. A mesh of a few pixels can do without them.
    if (fewer.size() > indices.size() * 3 / 4 && allowed >= 1.0F / 32) {
      fewer.resize(indices.size());
      fewer.resize(meshopt_simplifySloppy(fewer.data(), indices.data(), indices.size(),
                                          &points[0].x, points.size(), sizeof points[0],
                                          indices.size() / 9 * 3, allowed, &strayed));
      strayed = std::max(strayed, allowed / 2);
    }
    if (fewer.empty()) break;
    if (fewer.size() > indices.size() * 3 / 4) continue;
    // Colours, maps and bending slide as vertices go, even where the shape stays.
    const float edge = 1 / std::sqrt(static_cast<float>(fewer.size()));
    const float slid = edge * (painted ? 0.25F : mapped ? 0.06F : 0.005F);
    error = std::max(error + kWorstOverMean * strayed * extent, slid * extent);
    indices = std::move(fewer);
    mesh.levels.push_back({withNormals(indices, mesh, families), error});
  }
}

}  // namespace tellurion::models
