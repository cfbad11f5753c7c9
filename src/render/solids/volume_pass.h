#pragma once

#include "gpu/pipeline.h"
#include "render/drape/shape_list.h"
#include "render/scene_frame.h"
#include "render/solids/volume_params.h"

namespace tellurion {

// Cylinders and domes. Within the rectangle that one covers, each pixel's ray is intersected with
// its surfaces, as far as the ground.
class VolumePass {
 public:
  explicit VolumePass(const gpu::Device& device) : device_(device) {}

  void prepare(const SceneFrame& frame, std::span<const ShownShape* const> shapes);
  bool empty() const { return volumes_.empty(); }

  // It samples the depth, which nothing after it can test.
  void record(const SceneFrame& frame);

 private:
  struct Volume {
    glsl::VolumeParams params;
    std::vector<vk::Bool32> options;
    vk::Rect2D covers;
  };
  static std::optional<Volume> volumeOf(const scene::Ring& ring, const ShownShape::Look& look,
                                        const SceneFrame& frame);

  const gpu::Device& device_;
  std::optional<gpu::Pipeline> pipeline_;
  vk::UniqueSampler sampler_;
  std::vector<Volume> volumes_;  // Far to near.
};

}  // namespace tellurion
