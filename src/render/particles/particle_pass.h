#pragma once

#include "gpu/pipeline.h"
#include "render/sun/sun_frame.h"
#include "scene/particles.h"

namespace tellurion {

// Draws the particles of Picture::stage from back to front. It makes nothing until there are some.
class ParticlePass {
 public:
  explicit ParticlePass(const gpu::Device& device) : device_(device) {}

  // Once a frame, before any drawing.
  void prepare(const SceneFrame& frame);

  void drawPlain(const SceneFrame& frame);
  void drawSunlit(const SunFrame& frame, const LitImages& images);

 private:
  // As puff.glsl reads it.
  struct Puff {
    glm::vec3 fromEye;
    float radius, opacity, spent, seed;
    Rgba colour;
  };

  void draw(const SceneFrame& frame, gpu::Pipeline& pipeline, std::vector<gpu::Resource> resources);

  const gpu::Device& device_;
  std::optional<gpu::Texture> billows_;
  vk::UniqueSampler repeating_;
  std::optional<gpu::Pipeline> plain_, sunlit_;
  std::vector<scene::Particle> particles_;
  std::vector<Puff> puffs_;
};

}  // namespace tellurion
