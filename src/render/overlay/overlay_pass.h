#pragma once

#include "gpu/pipeline.h"
#include "render/picture.h"

namespace tellurion {

// Lays images over the finished picture.
class OverlayPass {
 public:
  explicit OverlayPass(const gpu::Device& device);

  // Uploads what is new. Call it before drawing begins.
  void prepare(gpu::CommandList& commands, std::span<const Overlay> overlays);
  void record(gpu::CommandList& commands);

 private:
  struct Uploaded {
    Overlay overlay;
    std::shared_ptr<gpu::Texture> texture;
  };

  const gpu::Device& device_;
  gpu::Pipeline pipeline_;
  vk::UniqueSampler sampler_;
  std::vector<Uploaded> current_;
};

}  // namespace tellurion
