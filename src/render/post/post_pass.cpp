#include "render/post/post_pass.h"

#include "render/post/post_params.h"
#include "shaders/develop.frag.h"
#include "shaders/full_screen.vert.h"

namespace tellurion {

PostPass::PostPass(const gpu::Device& device)
    : develop_(device, {.vertex = kFullScreenVert,
                        .fragment = kDevelopFrag,
                        .blocks = {glsl::PostParams::layout()}}) {}

void PostPass::record(const SunFrame& frame, const LitImages& images, gpu::Targets output) {
  const Rgba backdrop = frame.scene.picture.background.value_or(Rgba{});
  frame.commands.beginDrawing(std::move(output));
  develop_.push(frame.commands,
                glsl::PostParams{glm::vec3(backdrop.r, backdrop.g, backdrop.b) / 255.0F,
                                 static_cast<float>(std::exp2(frame.environment.exposureStops))});
  develop_.cover(frame.commands, {{"light", frame.exact(images.light)}});
}

}  // namespace tellurion
