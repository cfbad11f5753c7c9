#pragma once

#include "assets/model.h"

namespace tellurion::assets {

// It stands on its origin. Each face has the whole of a map, upright on the sides.
inline Mesh boxMesh(glm::vec3 size) {
  Mesh mesh{.levels = {{}}};
  for (int face = 0; face < 6; ++face) {
    glm::vec3 normal(0);
    normal[face / 2] = face % 2 == 0 ? 1 : -1;
    const glm::vec3 up = face < 4 ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
    const glm::vec3 right = glm::cross(up, normal);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::vec2 uv : {glm::vec2(0, 1), {1, 1}, {1, 0}, {0, 0}}) {
      const glm::vec3 corner = normal + right * (2 * uv.x - 1) + up * (1 - 2 * uv.y);
      mesh.vertices.push_back({(corner + glm::vec3(0, 0, 1)) * size / 2.0F, normal, uv});
    }
    for (const std::uint32_t i : {0, 1, 2, 0, 2, 3}) mesh.levels[0].indices.push_back(first + i);
  }
  return mesh;
}

inline Model boxModel(glm::vec3 size, const Material& material = {}) {
  return withBounds(
      {.materials = {material}, .meshes = {boxMesh(size)}, .parts = {{"box"}}, .pieces = {{}}});
}

}  // namespace tellurion::assets
