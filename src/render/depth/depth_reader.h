#pragma once

#include <glm/mat4x4.hpp>

#include "gpu/command_ring.h"
#include "gpu/pipeline.h"
#include "render/attachment.h"
#include "tiles/raster.h"

namespace tellurion {

// Brings a depth image to the processor. It goes through a colour image, so that the passes need
// not make theirs the source of a copy, which costs some devices their compression.
class DepthReader {
 public:
  explicit DepthReader(const gpu::Device& device);

  // Metres ahead of the eye, and infinity where nothing was drawn. `depth` is ready to be sampled.
  Raster<float> read(gpu::CommandRing& ring, const gpu::ImageRef& depth,
                     const glm::mat4& clipFromView);

 private:
  const gpu::Device& device_;
  gpu::Pipeline pipeline_;
  vk::UniqueSampler sampler_;
  Attachment copy_;
};

}  // namespace tellurion
