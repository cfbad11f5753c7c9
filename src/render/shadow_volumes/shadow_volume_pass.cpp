#include "render/shadow_volumes/shadow_volume_pass.h"

#include "gpu/pipeline.h"
#include "render/shadow_volumes/shadow_volume_params.h"
#include "render/shadow_volumes/volume_list.h"
#include "shaders/caster.frag.h"
#include "shaders/full_screen.vert.h"
#include "shaders/shadow_volume.vert.h"
#include "shaders/volume_depth.frag.h"
#include "shaders/volume_mark.frag.h"

namespace tellurion {
namespace {

using scene::Extrusion;
using vk::StencilOp;

constexpr std::uint32_t kKeySource = ~0U;

// Nothing on or near the body is further from the eye.
double furthestIn(const SunFrame& frame) {
  return 2 *
         (glm::length(frame.view().eye) + frame.scene.snapshot.body().ellipsoid.equatorialRadius);
}

vk::Rect2D rectBetween(glm::ivec2 low, glm::ivec2 high) {
  const glm::uvec2 size(glm::max(high - low, 0));
  return {{low.x, low.y}, {size.x, size.y}};
}

vk::Rect2D pixelsReached(const View& view, const LampReach& reach) {
  const LampReach seen{glm::dvec3(reach.centre) * view.ecefFromView, reach.radius};
  if (seen.centre.z < -seen.radius) return {};
  const glm::dvec4 image = imageOf(seen);
  const auto pixelOf = [&](double x, double y, double margin) {
    const glm::dvec2 size(view.size);
    const glm::dvec2 share = glm::dvec2(x - view.low.x, view.high.y - y) / (view.high - view.low);
    return glm::ivec2(glm::clamp(share * size + margin, glm::dvec2(0), size));
  };
  return rectBetween(pixelOf(image.x, image.w, -1), pixelOf(image.z, image.y, 2));
}

gpu::PipelineSpec copyingSpec() {
  return {.vertex = kFullScreenVert,
          .fragment = kVolumeDepthFrag,
          .blocks = {glsl::FrameParams::layout(), glsl::ShadowVolumeParams::layout()},
          .depth = gpu::Depth::kNearest,
          .adjust = [](const gpu::FixedState& state) {
            state.raster.cullMode = vk::CullModeFlagBits::eNone;
            state.blend[0].colorWriteMask = {};
          }};
}

// It counts the faces that lie behind each pixel's surface, so it does not matter where the eye is.
gpu::PipelineSpec countingSpec(bool clamped) {
  return {.vertex = kShadowVolumeVert,
          .fragment = kCasterFrag,
          .blocks = {glsl::FrameParams::layout(), glsl::ShadowVolumeParams::layout()},
          .attributes = {{"corner", vk::Format::eR32G32B32A32Sfloat, 0}},
          .vertexBytes = sizeof(glm::vec4),
          .depth = gpu::Depth::kTest,
          .adjust = [clamped](const gpu::FixedState& state) {
            state.raster.depthClampEnable = clamped;
            state.blend[0].colorWriteMask = {};
            state.depth.stencilTestEnable = VK_TRUE;
            state.depth.front = {.depthFailOp = StencilOp::eDecrementAndWrap,
                                 .compareOp = vk::CompareOp::eAlways,
                                 .writeMask = 0xff};
            state.depth.back = state.depth.front;
            state.depth.back.depthFailOp = StencilOp::eIncrementAndWrap;
          }};
}

// It leaves the stencil clear for the next light.
gpu::PipelineSpec markingSpec() {
  return {.vertex = kFullScreenVert,
          .fragment = kVolumeMarkFrag,
          .blocks = {glsl::ShadowVolumeParams::layout()},
          .blend = gpu::Blend::kAdditive,
          .adjust = [](const gpu::FixedState& state) {
            state.depth.stencilTestEnable = VK_TRUE;
            state.depth.front = {.passOp = StencilOp::eZero,
                                 .compareOp = vk::CompareOp::eNotEqual,
                                 .compareMask = 0xff,
                                 .writeMask = 0xff};
            state.depth.back = state.depth.front;
          }};
}

}  // namespace

// Those whose volumes may fall in the view.
struct ShadowVolumePass::Lights {
  struct Shading {
    int bit;
    vk::Rect2D pixels;
    std::size_t firstDraw, draws;
  };

  VolumeList list;
  std::vector<Shading> all;
  vk::DescriptorBufferInfo corners;

  void add(int bit, const VolumeLight& light, const vk::Rect2D& pixels) {
    if (pixels.extent.width == 0 || pixels.extent.height == 0) return;
    const std::size_t first = list.draws.size();
    list.add(light);
    if (list.draws.size() > first) all.push_back({bit, pixels, first, list.draws.size() - first});
  }

  void gather(const SunFrame& frame, const LampList& lamps) {
    const vk::Rect2D whole = rectBetween(glm::ivec2(0), frame.view().size);
    const double furthest = furthestIn(frame);
    if (frame.light.keyLux > 0) add(0, {kKeySource, {frame.light.key, 0}, furthest}, whole);
    for (int place = 0; place < kLamps && place < std::ssize(lamps.shadowed); ++place) {
      const std::uint32_t number = lamps.shadowed[place];
      const LampSource& source = lamps.sources[number];
      if (number < lamps.directional) {
        add(1 + place, {source.node, {-source.axis, 0}, furthest}, whole);
      } else {
        add(1 + place, {source.node, {source.origin, 1}, source.lamp->rangeMetres},
            pixelsReached(frame.view(), lamps.reaches[number]));
      }
    }
  }
};

struct ShadowVolumePass::Stencil {
  explicit Stencil(const gpu::Device& owner) : device(owner) {}

  const gpu::Device& device;
  gpu::Pipeline copying{device, copyingSpec()};
  gpu::Pipeline counting{device, countingSpec(false)};
  gpu::Pipeline countingClamped{device, countingSpec(true)};
  gpu::Pipeline marking{device, markingSpec()};
  Attachment counts, mask;
};

ShadowVolumePass::ShadowVolumePass(const gpu::Device& device)
    : device_(device), lights_(std::make_unique<Lights>()) {}

ShadowVolumePass::~ShadowVolumePass() = default;

void ShadowVolumePass::prepare(const SunFrame& frame, const LampList& lamps) {
  lights_->all.clear();
  const scene::Stage* stage = frame.scene.picture.stage.get();
  const bool cast = stage != nullptr && frame.environment.shadows && !frame.view().orthographic &&
                    lights_->list.begin(*stage, frame.view());
  if (cast) lights_->gather(frame, lamps);
  // It stays on while the volumes are out of view, so that turning compiles no shader.
  frame.commands.published().option("kShadowVolumes", cast);
  frame.commands.published().resource("volumeMask", frame.exact(frame.blank));
  if (lights_->all.empty()) return;
  lights_->corners = frame.commands.stage(std::as_bytes(std::span(lights_->list.corners)));
}

void ShadowVolumePass::record(const SunFrame& frame, const gpu::ImageRef& depth,
                              const gpu::ImageRef& facings) {
  if (lights_->all.empty()) return;
  if (!stencil_) stencil_ = std::make_unique<Stencil>(device_);
  gpu::CommandList& commands = frame.commands;
  const gpu::ImageRef mask = stencil_->mask.fit(
      device_, commands, {vk::Format::eR8Unorm, depth.size, Attachment::kDrawnAndSampled});
  const gpu::ImageRef counts = stencil_->counts.fit(
      device_, commands,
      {vk::Format::eD32SfloatS8Uint, depth.size, vk::ImageUsageFlagBits::eDepthStencilAttachment});
  commands.beginDrawing({.colours = {{mask, std::array<float, 4>{}}}, .depth = counts});

  const Extrusion extrusion = frame.environment.shadowExtrusion;
  const bool clamped = extrusion == Extrusion::kClamped;
  glsl::ShadowVolumeParams params{};
  if (clamped) params.farDepth = static_cast<float>(kNearMetres / furthestIn(frame));
  stencil_->copying.push(commands, params);
  stencil_->copying.cover(commands, {{"frame", frame.scene.uniforms},
                                     {"depths", frame.exact(depth)},
                                     {"facings", frame.exact(facings)}});

  gpu::Pipeline& counting = clamped ? stencil_->countingClamped : stencil_->counting;
  const gpu::Pipeline::Set uniforms =
      counting.describe(commands, {{"frame", frame.scene.uniforms}});
  commands->bindVertexBuffers(0, lights_->corners.buffer, lights_->corners.offset);
  for (const Lights::Shading& light : lights_->all) {
    commands->setScissor(0, light.pixels);
    counting.bind(commands);
    counting.use(commands, uniforms);
    for (const auto& draw : std::span(lights_->list.draws).subspan(light.firstDraw, light.draws)) {
      params.light = draw.light;
      params.origin = draw.origin;
      params.farWeight = extrusion == Extrusion::kFinite ? 1 / draw.stretch : 0;
      counting.push(commands, params);
      commands->draw(draw.corners, 1, draw.firstCorner, 0);
    }
    params.mark = static_cast<float>(1 << light.bit) / 255;
    stencil_->marking.bind(commands);
    stencil_->marking.push(commands, params);
    commands->draw(3, 1, 0, 0);
  }
  commands.finishDrawing();
  commands.published().resource("volumeMask", frame.exact(mask));
  commands.mark("shadow volumes");
}

}  // namespace tellurion
