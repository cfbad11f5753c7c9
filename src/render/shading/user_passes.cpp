#include "render/shading/user_passes.h"

#include "shaders/full_screen.vert.h"

namespace tellurion {

gpu::ImageRef UserPasses::prepare(const SceneFrame& frame, const gpu::ImageRef& output) {
  running_.clear();
  const Shading* shading = frame.picture.shading.get();
  for (std::uint32_t index = 0; shading && index < shading->shaders.size(); ++index) {
    const UserShader& shader = shading->shaders[index];
    if (shader.kind() == ShaderKind::kPass && shader.enabled) running_.push_back(index);
  }
  if (!empty() && !store_) {
    store_.emplace(device_, ShaderKind::kPass);
    nearest_ = gpu::makeSampler(device_);
    linear_ = gpu::makeSampler(device_, {vk::Filter::eLinear});
  }
  if (store_) store_->prepare(frame);
  if (!empty()) return inputOf(0, frame.commands, output.size);
  between_ = {};
  return output;
}

gpu::ImageRef UserPasses::inputOf(std::size_t step, gpu::CommandList& commands, glm::ivec2 size) {
  return between_[step % 2].fit(device_, commands,
                                {vk::Format::eR8G8B8A8Unorm, size, Attachment::kDrawnAndSampled});
}

void UserPasses::record(const SceneFrame& frame, const gpu::ImageRef& depth,
                        const gpu::ImageRef& output) {
  gpu::CommandList& commands = frame.commands;
  for (std::size_t step = 0; step < running_.size(); ++step) {
    commands.finishDrawing();
    commands.mark(step == 0 ? "output" : "user passes");
    const gpu::ImageRef input = inputOf(step, commands, output.size);
    const bool last = step + 1 == running_.size();
    commands.beginDrawing({{{last ? output : inputOf(step + 1, commands, output.size)}}});

    StoredShader& pass = (*store_)[running_[step]];
    if (pass.pipelines->empty()) {
      pass.pipelines->try_emplace(
          0, device_,
          gpu::PipelineSpec{.vertex = kFullScreenVert,
                            .fragment = pass.shader->program()->fragments[0],
                            .blocks = {glsl::FrameParams::layout()}});
    }
    gpu::Pipeline& pipeline = pass.pipelines->at(0);
    pass.use(commands, pipeline);
    pipeline.cover(commands, {{"frame", frame.uniforms},
                              {"sceneColours", gpu::sampled(input, *linear_)},
                              {"sceneDepths", gpu::sampled(depth, *nearest_)}});
  }
}

}  // namespace tellurion
