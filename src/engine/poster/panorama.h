// An equirectangular picture, each block of which is bent from a view that looks straight at it.
#pragma once

#include "engine/poster/poster.h"

namespace tellurion {

// The sampler outlasts them.
[[nodiscard]] Result<std::unique_ptr<Blocks>> panoramaBlocks(Globe& globe, Sampler& sampler,
                                                             const PosterRequest& request);

// What photo viewers look for: Google's Photo Sphere properties.
std::string panoramaXmp(glm::ivec2 size, Degrees heading);

}  // namespace tellurion
