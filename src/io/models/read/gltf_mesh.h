#pragma once

#include "io/models/read/gltf_materials.h"

namespace tellurion::models {

// One of a mesh's primitives, with its morph targets at `weights`. Nothing if it has no triangles.
std::optional<assets::Mesh> meshOf(const Member& primitive, const std::vector<Member>& weights,
                                   const GltfMaterials& materials, GltfDocument& document);

}  // namespace tellurion::models
