// KHR_draco_mesh_compression.
#pragma once

#include "io/models/read/model_source.h"

namespace draco {
class Mesh;
}

namespace tellurion::models {

std::shared_ptr<const draco::Mesh> decodeDraco(ByteSpan bytes, ModelSource& source);

std::vector<std::uint32_t> indicesOf(const draco::Mesh& mesh);

// Whole numbers are not normalised.
std::vector<glm::vec4> attributeOf(const draco::Mesh& mesh, std::size_t id);

}  // namespace tellurion::models
