#pragma once

#include "io/models/read/gltf_document.h"

namespace tellurion::models {

// `partOfNode` is negative for a node that is not in the scene.
std::vector<assets::Clip> clipsOf(GltfDocument& document, std::span<const int> partOfNode);

}  // namespace tellurion::models
