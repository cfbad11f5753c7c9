#include <meshoptimizer.h>

#include "io/models/read/readers.h"

namespace tellurion::models {
namespace {

using assets::ModelVertex;

// A triangle with a corner that lacks a normal is flat, as glTF asks.
void supplyNormals(assets::Mesh& mesh) {
  std::vector<ModelVertex>& vertices = mesh.vertices;
  for (ModelVertex& vertex : vertices) {
    const double length = glm::length(glm::dvec3(vertex.normal));
    vertex.normal =
        length > 0 && std::isfinite(length) ? glm::dvec3(vertex.normal) / length : glm::dvec3(0);
  }
  std::vector<std::uint32_t>& indices = mesh.levels[0].indices;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    ModelVertex vertex = vertices[indices[i]];
    if (vertex.normal != glm::vec3(0)) continue;
    const auto corner = [&](std::size_t k) {
      return glm::dvec3(vertices[indices[i / 3 * 3 + k]].position);
    };
    const glm::dvec3 facing = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    vertex.normal = facing == glm::dvec3(0) ? glm::dvec3(0, 0, 1) : glm::normalize(facing);
    indices[i] = static_cast<std::uint32_t>(vertices.size());
    vertices.push_back(vertex);
  }
}

void weld(assets::Mesh& mesh) {
  std::vector<std::uint32_t>& indices = mesh.levels[0].indices;
  std::vector<ModelVertex>& vertices = mesh.vertices;
  std::vector<std::uint32_t> remap(vertices.size());
  std::vector<ModelVertex> unique(
      meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(), vertices.data(),
                                  vertices.size(), sizeof(ModelVertex)));
  meshopt_remapVertexBuffer(unique.data(), vertices.data(), vertices.size(), sizeof(ModelVertex),
                            remap.data());
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  vertices = std::move(unique);
}

}  // namespace

void refine(assets::Mesh& mesh, const assets::Material& material) {
  supplyNormals(mesh);
  weld(mesh);
  std::vector<std::uint32_t>& indices = mesh.levels[0].indices;
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), mesh.vertices.size());
  meshopt_optimizeVertexFetch(mesh.vertices.data(), indices.data(), indices.size(),
                              mesh.vertices.data(), mesh.vertices.size(), sizeof(ModelVertex));
  addLevels(mesh, material);
}

}  // namespace tellurion::models
