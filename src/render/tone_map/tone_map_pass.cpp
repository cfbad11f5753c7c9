#include "render/tone_map/tone_map_pass.h"

#include "render/tone_map/tone_map_params.h"
#include "shaders/full_screen.vert.h"
#include "shaders/tone_map.frag.h"

namespace tellurion {

ToneMapPass::ToneMapPass(const gpu::Device& device)
    : pipeline_(device, {.vertex = kFullScreenVert,
                         .fragment = kToneMapFrag,
                         .blocks = {glsl::ToneMapParams::layout()},
                         .options = {"kToneMapped"}}),
      sampler_(gpu::makeSampler(device)) {}

void ToneMapPass::record(gpu::CommandList& commands, const gpu::ImageRef& scene, Light light,
                         glm::vec3 background) {
  const vk::DescriptorImageInfo source{*sampler_, scene.view, vk::ImageLayout::eReadOnlyOptimal};
  pipeline_.bind(commands, {light != Light::kFlat});
  pipeline_.use(commands, pipeline_.describe(commands, {{"scene", source}}));
  pipeline_.push(commands, glsl::ToneMapParams{background});
  commands->draw(3, 1, 0, 0);
}

}  // namespace tellurion
