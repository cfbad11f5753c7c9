#include "render/lamps/halo_pass.h"

#include "render/lamps/halo_params.h"
#include "render/weather/weather_pass.h"
#include "shaders/full_screen.vert.h"
#include "shaders/halo.frag.h"
#include "shaders/halo.vert.h"
#include "shaders/halo_enlarge.frag.h"

namespace tellurion {
namespace {

// A halo is left out if it is fainter than this even a metre from its lamp. 1 is white.
constexpr float kFaintest = 0.001F;

glsl::HaloParams paramsOf(const SunFrame& frame) {
  const Atmosphere& air = frame.light.air;
  const double haze =
      air.mie.g * std::exp(-std::max(frame.light.eyeHeight, 0.0) / air.mieScaleMetres);
  return {frame.scene.quality == Quality::kLow ? 4 : 2, static_cast<float>(haze)};
}

std::uint32_t samplesFor(const ShaderLamp& lamp, Quality quality) {
  if (lamp.shadow >= 0) return quality == Quality::kLow ? 12 : 20;
  return lamp.cone == glm::vec3(0) ? 4 : 6;
}

}  // namespace

void HaloList::gather(const SunFrame& frame, const LampList& list, const LampSea& sea) {
  halos.clear();
  const View& view = frame.view();
  const glsl::HaloParams params = paramsOf(frame);
  // As halo.frag has it, at the most.
  const auto inAir =
      static_cast<float>(params.haze + fogExtinctionOf(frame) + 5 * showerExtinctionOf(frame));
  const glm::vec2 size(view.size), low(view.low), high(view.high);
  const glm::vec2 scale = size / (high - low);
  const glm::mat3 axes(view.ecefFromView);
  bounds = {size, 0, 0};
  for (std::uint32_t number = list.directional; number < list.lamps.size(); ++number) {
    const ShaderLamp& lamp = list.lamps[number];
    const bool inWater =
        sea.holdsLight && (sea.forShader.eyeHeight < 0 || sea.forShader.heightOf(lamp.fromEye) < 0);
    const LampReach seen{list.reaches[number].centre * axes, list.reaches[number].radius};
    const float brightest = std::max({lamp.light.r, lamp.light.g, lamp.light.b});
    if (brightest * (inWater ? sea.forShader.scattering : inAir) / 4 < kFaintest) continue;
    if (seen.centre.z + seen.radius <= 0) continue;

    const glm::vec4 image = imageOf(seen);
    const auto margin = static_cast<float>(2 * params.reduction);
    const glm::vec2 from =
        glm::max(glm::vec2(image.x - low.x, high.y - image.w) * scale - margin, 0.0F);
    const glm::vec2 to =
        glm::min(glm::vec2(image.z - low.x, high.y - image.y) * scale + margin, size);
    if (!(from.x < to.x && from.y < to.y)) continue;
    halos.push_back({{from, to}, number, samplesFor(lamp, frame.scene.quality), inWater, 0});
    bounds = {glm::min(glm::vec2(bounds), from), glm::max(glm::vec2(bounds.z, bounds.w), to)};
  }
}

HaloPass::HaloPass(const gpu::Device& device)
    : device_(device),
      scatter_(device, {.vertex = kHaloVert,
                        .fragment = kHaloFrag,
                        .blocks = {glsl::FrameParams::layout(), glsl::HaloParams::layout()},
                        .blend = gpu::Blend::kAdditive,
                        .adjust =
                            [](const gpu::FixedState& state) {
                              state.blend[0].dstAlphaBlendFactor = vk::BlendFactor::eZero;
                            }}),
      enlarge_(device, {.vertex = kFullScreenVert,
                        .fragment = kHaloEnlargeFrag,
                        .blocks = {glsl::HaloParams::layout()},
                        .blend = gpu::Blend::kAdditive}) {}

void HaloPass::draw(const SunFrame& frame, const LitImages& images, const HaloList& list) {
  gpu::CommandList& commands = frame.commands;
  const glsl::HaloParams params = paramsOf(frame);
  const glm::ivec2 size = (frame.view().size + params.reduction - 1) / params.reduction;
  const gpu::ImageRef reduced =
      reduced_.fit(device_, commands, {SceneFrame::kHdrFormat, size, Attachment::kDrawnAndSampled});
  commands.beginDrawing({{{reduced, std::array<float, 4>{}}}});
  scatter_.bind(commands);
  scatter_.use(
      commands,
      scatter_.describe(commands, {{"frame", frame.scene.uniforms},
                                   {"halos", commands.stage(std::as_bytes(std::span(list.halos)))},
                                   {"depths", frame.exact(images.depth)}}));
  scatter_.push(commands, params);
  commands->draw(6, gpu::countOf(list.halos), 0, 0);
  commands.finishDrawing();
  commands.mark("halos");
}

void HaloPass::enlarge(const SunFrame& frame, const LitImages& images, const HaloList& list) {
  const glm::ivec4 bounds(list.bounds + 0.5F);
  const glm::uvec2 size(bounds.z - bounds.x, bounds.w - bounds.y);
  frame.commands->setScissor(0, vk::Rect2D{{bounds.x, bounds.y}, {size.x, size.y}});
  enlarge_.push(frame.commands, paramsOf(frame));
  enlarge_.cover(frame.commands,
                 {{"reduced", frame.exact(reduced_.ref())}, {"depths", frame.exact(images.depth)}});
}

}  // namespace tellurion
