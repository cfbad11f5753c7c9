#include "render/occlusion/occlusion_pass.h"

#include "render/occlusion/occlusion_params.h"
#include "shaders/full_screen.vert.h"
#include "shaders/horizons.frag.h"
#include "shaders/openness_blur.frag.h"

namespace tellurion {

void OcclusionPass::record(const SunFrame& frame, const gpu::ImageRef& depth) {
  frame.commands.published().resource("openness", frame.exact(frame.blank));
  frame.commands.published().option("kOccluded", 0);
  if (!frame.environment.occlusion || frame.scene.quality == Quality::kLow) return;
  if (!horizons_) {
    horizons_.emplace(device_, gpu::PipelineSpec{.vertex = kFullScreenVert,
                                                 .fragment = kHorizonsFrag,
                                                 .blocks = {glsl::FrameParams::layout(),
                                                            glsl::OcclusionParams::layout()},
                                                 .options = {"kSlices", "kSteps"}});
    blur_.emplace(device_,
                  gpu::PipelineSpec{.vertex = kFullScreenVert, .fragment = kOpennessBlurFrag});
  }
  constexpr int kBorder = 2;  // As in openness.glsl.
  gpu::CommandList& commands = frame.commands;
  const View& view = frame.view();
  const gpu::TextureSpec spec{vk::Format::eR32G32Sfloat, (view.size + 1) / 2 + 2 * kBorder,
                              Attachment::kDrawnAndSampled};
  const PixelRect whole = view.partOf.value_or(PixelRect{{0, 0}, view.size});
  const bool high = frame.scene.quality == Quality::kHigh;

  commands.beginDrawing({{{rough_.fit(device_, commands, spec)}}});
  horizons_->push(commands,
                  glsl::OcclusionParams{{glm::max(whole.topLeft, 0),
                                         glm::min(whole.topLeft + whole.size, view.size) - 1}});
  horizons_->cover(commands, {{"frame", frame.scene.uniforms}, {"depths", frame.exact(depth)}},
                   {high ? 3U : 2U, high ? 6U : 4U});
  commands.finishDrawing();

  commands.beginDrawing({{{smooth_.fit(device_, commands, spec)}}});
  blur_->cover(commands, {{"rough", frame.exact(rough_.ref())}});
  commands.finishDrawing();
  commands.mark("occlusion");
  commands.published().resource("openness", frame.exact(smooth_.ref()));
  commands.published().option("kOccluded", 1);
}

}  // namespace tellurion
