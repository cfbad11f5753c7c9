#include "render/post/glow_pass.h"

#include "render/post/glow_params.h"
#include "render/post/metering.h"
#include "shaders/full_screen.vert.h"
#include "shaders/glow_gather.frag.h"
#include "shaders/glow_halve.frag.h"
#include "shaders/glow_spread.frag.h"

namespace tellurion {
namespace {

constexpr int kCoarsestTexels = 5;

int longerSide(glm::ivec2 size) {
  return std::max(size.x, size.y);
}

glm::vec2 texelOf(const gpu::ImageRef& image) {
  return 1.0F / glm::vec2(image.size);
}

gpu::PipelineSpec specOf(std::span<const std::uint32_t> fragment,
                         std::vector<std::string> options = {}) {
  return {.vertex = kFullScreenVert,
          .fragment = fragment,
          .blocks = {glsl::GlowParams::layout()},
          .options = std::move(options)};
}

}  // namespace

GlowPass::GlowPass(const gpu::Device& device)
    : device_(device),
      gather_(device, specOf(kGlowGatherFrag, {"kPairs"})),
      halve_(device, specOf(kGlowHalveFrag)),
      spread_(device, specOf(kGlowSpreadFrag, {"kSpline"})) {}

gpu::ImageRef GlowPass::begin(const SunFrame& frame, Attachment& attachment,
                              glm::ivec2 size) const {
  const gpu::ImageRef image =
      attachment.fit(device_, frame.commands,
                     {SceneFrame::kHdrFormat, size,
                      Attachment::kDrawnAndSampled | vk::ImageUsageFlagBits::eTransferSrc});
  frame.commands.beginDrawing({{{image}}});
  return image;
}

gpu::ImageRef GlowPass::reduce(const SunFrame& frame, const gpu::ImageRef& light) {
  const int finestTexels = frame.scene.quality == Quality::kLow ? 320 : 640;
  const int pairs = std::max((longerSide(light.size) + finestTexels) / (2 * finestTexels), 1);
  pixelsPerTexel_ = 2 * pairs;

  gpu::ImageRef source = light, metered{};
  std::size_t count = 0;
  for (; count < 2 || longerSide(source.size) > kCoarsestTexels; ++count) {
    if (count == levels_.size()) levels_.emplace_back();
    const int by = count == 0 ? pixelsPerTexel_ : 2;
    const gpu::ImageRef level = begin(frame, levels_[count].reduced, (source.size + by - 1) / by);
    gpu::Pipeline& pipeline = count == 0 ? gather_ : halve_;
    pipeline.push(frame.commands, glsl::GlowParams{texelOf(source)});
    pipeline.cover(frame.commands, {{"source", frame.smooth(source)}},
                   std::vector<vk::Bool32>(count == 0 ? 1 : 0, pairs));
    frame.commands.finishDrawing();
    if (!metered.image && longerSide(level.size) <= kMeteredCells) metered = level;
    source = level;
  }
  levels_.resize(count);
  return metered;
}

gpu::ImageRef GlowPass::spread(const SunFrame& frame) {
  // A level blurs by about its texel, so it takes the octave of the profile round that radius.
  const auto within = [&](std::size_t levels) {
    const double radius = 0.75 * (pixelsPerTexel_ << levels) / longerSide(frame.view().size);
    return levels == 0 ? 0.0F : static_cast<float>(glowWithin(radius));
  };
  gpu::ImageRef wider = levels_.back().reduced.ref();
  float widerShare = 1 - within(levels_.size() - 1);
  for (std::size_t i = levels_.size() - 1; i-- > 0; widerShare = 1) {
    const gpu::ImageRef own = levels_[i].reduced.ref();
    const gpu::ImageRef sum = begin(frame, levels_[i].spread, own.size);
    spread_.push(frame.commands,
                 glsl::GlowParams{texelOf(own), within(i + 1) - within(i), widerShare});
    spread_.cover(frame.commands, {{"source", frame.smooth(own)}, {"wider", frame.smooth(wider)}},
                  {i > 0 || frame.scene.quality != Quality::kLow});
    frame.commands.finishDrawing();
    wider = sum;
  }
  return wider;
}

}  // namespace tellurion
