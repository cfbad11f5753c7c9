#pragma once

#include "render/attachment.h"
#include "render/scene_frame.h"
#include "render/sun/daylight.h"
#include "render/terrain/tile_pools.h"

namespace tellurion {

// What the passes under the Sun are given.
struct SunFrame {
  const SceneFrame& scene;
  gpu::CommandList& commands;
  const TilePools& pools;
  const scene::Environment& environment;
  const Daylight& light;
  scene::Seconds elapsed;  // Since the scene's epoch. It may be decades, so reduce it in double.
  glm::dvec2 windRun;      // As scene::windRun gives it.
  vk::Sampler nearest, linear;
  gpu::ImageRef blank;  // One texel of zeros, to publish in place of what is off.

  const View& view() const { return scene.snapshot.view(); }

  vk::DescriptorImageInfo exact(const gpu::ImageRef& image) const {
    return gpu::sampled(image, nearest);
  }
  vk::DescriptorImageInfo smooth(const gpu::ImageRef& image) const {
    return gpu::sampled(image, linear);
  }

  template <class Params>
  void publishUniforms(const char* name, const Params& params) const {
    commands.published().uniforms(name, commands.stage(std::as_bytes(std::span(&params, 1))),
                                  Params::layout);
  }
};

// A view's images, each as finishDrawing leaves it.
struct LitImages {
  gpu::ImageRef colours, facings;  // As sun/surface.glsl reads them.
  gpu::ImageRef depth;
  gpu::ImageRef light;      // Alpha is 0 where the picture's background shows.
  bool underwater = false;  // The eye is, so no cloud or rain lies in front of it.

  // For drawing more light, with the depth to test and to sample.
  gpu::Targets moreLight() const {
    return {.colours = {{.image = light, .kept = true}},
            .depth = depth,
            .depthUse = gpu::Targets::DepthUse::kReadOnly};
  }
};

}  // namespace tellurion
