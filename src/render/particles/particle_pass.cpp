#include "render/particles/particle_pass.h"

#include <algorithm>

#include "noise/tileable.h"
#include "shaders/puff_plain.frag.h"
#include "shaders/puff_plain.vert.h"
#include "shaders/puff_sunlit.frag.h"
#include "shaders/puff_sunlit.vert.h"

namespace tellurion {
namespace {

constexpr int kNoiseSide = 256;
// An emitter whose radius is less than this on the picture is not drawn. Its plume may be thirty
// times as large.
constexpr double kLeastPixels = 0.01;

Image billows() {
  Image image(kNoiseSide, kNoiseSide, {0, 0, 0, 255});
  const auto fill = [&](std::uint8_t Rgba::*channel, const noise::Octaves& octaves) {
    const std::vector<float> values = noise::tileableSquare(octaves, kNoiseSide);
    for (std::size_t i = 0; i < values.size(); ++i) {
      image.pixels[i].*channel =
          static_cast<std::uint8_t>(std::clamp(128 + 230 * values[i], 0.0F, 255.0F));
    }
  };
  fill(&Rgba::r, {.seed = 1, .count = 2, .frequency = 6});
  fill(&Rgba::g, {.seed = 2, .count = 3, .frequency = 17});
  fill(&Rgba::b, {.seed = 3, .count = 2, .frequency = 44});
  return image;
}

gpu::PipelineSpec puffSpec(std::span<const std::uint32_t> vertex,
                           std::span<const std::uint32_t> fragment,
                           std::vector<std::string> options = {}) {
  return {.vertex = vertex,
          .fragment = fragment,
          .blocks = {glsl::FrameParams::layout()},
          .options = std::move(options),
          .depth = gpu::Depth::kTest,
          .blend = gpu::Blend::kPremultiplied};
}

}  // namespace

void ParticlePass::prepare(const SceneFrame& frame) {
  particles_.clear();
  puffs_.clear();
  const scene::Stage* stage = frame.picture.stage.get();
  const View& view = frame.snapshot.view();
  if (!stage || view.orthographic) return;
  for (const std::uint32_t index : stage->emitters) {
    const scene::PlacedNode& node = stage->nodes[index];
    const double pixel = view.pixelMetres(glm::distance(node.origin(), view.eye));
    if (node.node().emitter->radiusMetres * node.scale < kLeastPixels * pixel) continue;
    addParticles(*stage, node, frame.picture.time, particles_);
  }
  for (const scene::Particle& particle : particles_) {
    const glm::vec3 fromEye = particle.position - view.eye;
    // It fades as the eye enters it, or else it would vanish at once on passing.
    const float clear = glm::smoothstep(0.6F, 1.6F, glm::length(fromEye) / particle.radius);
    Rgba colour = particle.colour;
    const float opacity = particle.opacity * clear * static_cast<float>(colour.a) / 255;
    colour.a = static_cast<std::uint8_t>(particle.kind);
    if (opacity > 0.002F) {
      puffs_.push_back({fromEye, particle.radius, opacity, particle.spent, particle.seed, colour});
    }
  }
  std::ranges::sort(puffs_, {},
                    [](const Puff& puff) { return -glm::dot(puff.fromEye, puff.fromEye); });

  if (puffs_.empty() || billows_) return;
  billows_.emplace(device_, gpu::TextureSpec{vk::Format::eR8G8B8A8Unorm, glm::ivec2(kNoiseSide),
                                             vk::ImageUsageFlagBits::eSampled |
                                                 vk::ImageUsageFlagBits::eTransferDst});
  repeating_ = gpu::makeSampler(device_, {.filter = vk::Filter::eLinear, .repeats = true});
  const gpu::ImageRef image = billows_->ref();
  frame.commands.transition(image, gpu::Use::kNothing, gpu::Use::kPool);
  frame.commands.copy(std::as_bytes(std::span<const Rgba>(billows().pixels)), image.size, image);
  frame.commands.transition(image, gpu::Use::kPool, gpu::Use::kSampled);
}

void ParticlePass::drawPlain(const SceneFrame& frame) {
  if (puffs_.empty()) return;
  if (!plain_) plain_.emplace(device_, puffSpec(kPuffPlainVert, kPuffPlainFrag, {"kHdrTarget"}));
  plain_->bind(frame.commands, {frame.isHdr()});
  draw(frame, *plain_, {});
}

void ParticlePass::drawSunlit(const SunFrame& frame, const LitImages& images) {
  if (puffs_.empty()) return;
  if (!sunlit_) sunlit_.emplace(device_, puffSpec(kPuffSunlitVert, kPuffSunlitFrag));
  frame.commands.beginDrawing(images.moreLight());
  sunlit_->bind(frame.commands);
  draw(frame.scene, *sunlit_, {{"depths", frame.exact(images.depth)}});
  frame.commands.finishDrawing();
  frame.commands.mark("particles");
}

void ParticlePass::draw(const SceneFrame& frame, gpu::Pipeline& pipeline,
                        std::vector<gpu::Resource> resources) {
  gpu::CommandList& commands = frame.commands;
  resources.insert(resources.end(), {{"frame", frame.uniforms},
                                     {"puffs", commands.stage(std::as_bytes(std::span(puffs_)))},
                                     {"billows", gpu::sampled(billows_->ref(), *repeating_)}});
  pipeline.use(commands, pipeline.describe(commands, resources));
  commands->draw(6 * gpu::countOf(puffs_), 1, 0, 0);
}

}  // namespace tellurion
