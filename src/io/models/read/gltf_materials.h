#pragma once

#include <glm/mat3x2.hpp>

#include "io/models/read/gltf_document.h"
#include "io/models/read/map_maker.h"

namespace tellurion::models {

// Which of a mesh's coordinates lay a material's maps, and how they are transformed.
struct MapLayout {
  std::size_t set = 0;
  glm::mat3x2 mapFromMesh{1};
  bool operator==(const MapLayout&) const = default;
};

struct GltfMaterials {
  // The last is for meshes that name none.
  std::vector<assets::Material> materials;
  std::vector<MapLayout> layouts;
};

GltfMaterials materialsOf(GltfDocument& document, MapMaker& maps);

}  // namespace tellurion::models
