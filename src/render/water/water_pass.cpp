#include "render/water/water_pass.h"

#include "render/water/sea_state.h"
#include "render/water/wave_patches.h"
#include "scene/waves.h"
#include "shaders/beside.frag.h"
#include "shaders/depth_only.frag.h"
#include "shaders/far_shore.frag.h"
#include "shaders/full_screen.vert.h"
#include "shaders/level.frag.h"
#include "shaders/merge_depth.frag.h"
#include "shaders/over_ground.vert.h"
#include "shaders/shore.frag.h"
#include "shaders/water.frag.h"
#include "shaders/wet_tile.vert.h"

namespace tellurion {
namespace {

using Usage = vk::ImageUsageFlagBits;
using DepthUse = gpu::Targets::DepthUse;

// Nearer than this over the surface, the drawn waves may wash over the eye.
constexpr float kAwashMetres = 0.3F;

bool isWet(const DrawnTile& tile) {
  return waterIn(tile) != nullptr;
}

// Whether even a mountain lake right under the eye would have no wave as long as two pixels.
bool isFarOff(const SunFrame& frame) {
  constexpr double kHighestLakeMetres = 5e3, kLeastMetres = 15e3, kPixelMetres = 30;
  const double above =
      frame.light.eyeHeight - kHighestLakeMetres * frame.scene.snapshot.exaggeration();
  return above > kLeastMetres && frame.view().pixelMetres(above) > kPixelMetres;
}

}  // namespace

struct WaterPass::Parts {
  explicit Parts(const gpu::Device& owner) : device(owner) {}

  const gpu::Device& device;
  gpu::Texture noise{device,
                     {vk::Format::eR8G8B8A8Unorm,
                      {scene::waveNoise().width, scene::waveNoise().height},
                      Usage::eSampled | Usage::eTransferDst}};
  vk::UniqueSampler repeating =
      gpu::makeSampler(device, {.filter = vk::Filter::eLinear, .repeats = true});
  DepthPages depths{device};
  GroundPipeline shores{device,
                        {.vertex = kWetTileVert,
                         .fragment = kShoreFrag,
                         .options = {"kShowLevels", "kShowUnknown", "kLowered"},
                         .depth = gpu::Depth::kNearest}};
  GroundPipeline farShores{device,
                           {.vertex = kWetTileVert,
                            .fragment = kFarShoreFrag,
                            .options = {"kShowLevels", "kShowUnknown"},
                            .depth = gpu::Depth::kNearest}};
  GroundPipeline level{device,
                       {.vertex = kWetTileVert,
                        .fragment = kLevelFrag,
                        .depth = gpu::Depth::kNearest,
                        .adjust = showBothSides}};
  GroundPipeline closing{
      device,
      {.vertex = kOverGroundVert, .fragment = kDepthOnlyFrag, .depth = gpu::Depth::kNearest}};
  WavePatches patches{device};
  Mirror mirror{device};
  gpu::Pipeline shading{device,
                        {.vertex = kFullScreenVert,
                         .fragment = kWaterFrag,
                         .blocks = {glsl::FrameParams::layout()},
                         .options = {"kTrains", "kMirrored"},
                         .depth = gpu::Depth::kBehind}};
  gpu::Pipeline beside{device,
                       {.vertex = kFullScreenVert,
                        .fragment = kBesideFrag,
                        .blocks = {glsl::FrameParams::layout()},
                        .depth = gpu::Depth::kTest}};
  gpu::Pipeline merging{device,
                        {.vertex = kFullScreenVert,
                         .fragment = kMergeDepthFrag,
                         .depth = gpu::Depth::kNearest,
                         .adjust = showBothSides}};
  Attachment floorImage, soundingImage, depthImage, lightImage;
  glsl::WaterParams params{};

  struct Surface {
    gpu::ImageRef floors, soundings, depth;
  };

  bool awash() const { return params.eyeDepth > -kAwashMetres; }

  gpu::ImageRef fit(const SunFrame& frame, Attachment& attachment, vk::Format format,
                    vk::ImageUsageFlags usage = Attachment::kDrawnAndSampled) const {
    return attachment.fit(device, frame.commands, {format, frame.view().size, usage});
  }

  // Draws the wet tiles that `wanted` accepts.
  void drawTiles(const SunFrame& frame, GroundPipeline& pipeline,
                 const std::vector<vk::Bool32>& options, std::vector<gpu::Resource> resources,
                 const GroundPipeline::PerTile& wanted) const {
    DepthPages::Binder binder(depths, frame, pipeline.pipeline());
    pipeline.record(frame.scene, frame.pools, options, std::move(resources),
                    [&](const DrawnTile& tile, glsl::TileParams& own) {
                      if (!isWet(tile) || !wanted(tile, own)) return false;
                      own.own.x = waterIn(tile)->holdsSea ? 1 : 0;
                      binder.bindFor(tile);
                      return true;
                    });
  }

  Surface drawSurface(const SunFrame& frame, const LitImages& opaque) {
    const Surface surface{fit(frame, floorImage, vk::Format::eR8G8B8A8Unorm),
                          fit(frame, soundingImage, vk::Format::eR16Sfloat),
                          fit(frame, depthImage, vk::Format::eD32Sfloat,
                              Usage::eDepthStencilAttachment | Usage::eSampled)};
    // Shading takes derivatives beside the water too, so those pixels must not be left to chance.
    frame.commands.beginDrawing(
        {.colours = {{surface.floors}, {surface.soundings, std::array<float, 4>{}}},
         .depth = surface.depth,
         .depthUse = DepthUse::kStored});
    const Ecef& eye = frame.view().eye;
    std::vector<WavePatches::Tile> near;
    drawTiles(frame, level, {}, {{"opaqueDepths", frame.exact(opaque.depth)}},
              [&](const DrawnTile& tile, const glsl::TileParams& placed) {
                const WaterTile& water = *waterIn(tile);
                if (!water.holdsSea || tile.box.distanceTo(eye) > params.reach) return true;
                near.push_back({&tile, placed});
                const double furthest =
                    glm::length(glm::abs(tile.box.local(eye)) + tile.box.halfSize);
                return water.holdsLand || furthest > 0.98 * params.reach;
              });
    if (!near.empty()) {
      const MslHeight sea(params.seaLevel * frame.scene.snapshot.exaggeration());
      patches.record(frame, near, {sea, params.reach, 1.5 * params.waveMetres}, depths,
                     opaque.depth);
    }
    frame.commands.finishDrawing();
    frame.commands.mark("waves");
    return surface;
  }

  // Those that no pixel resolves are only roughness. Each count is a shader to compile.
  vk::Bool32 trainsToShade(const SunFrame& frame) const {
    double nearest = HUGE_VAL;
    for (const DrawnTile& tile : frame.scene.snapshot.tiles()) {
      if (isWet(tile)) nearest = std::min(nearest, tile.box.distanceTo(frame.view().eye));
    }
    const auto shows = [&](const glm::mat4& train) {
      return train[2].x > 1.9 * nearest * params.pixel;
    };
    if (!shows(params.train0)) return 0;
    if (!shows(params.train4)) return 4;
    return frame.scene.quality == Quality::kLow ? 8 : scene::Waves::kTrains;
  }

  gpu::ImageRef shade(const SunFrame& frame, const LitImages& opaque, const Surface& surface,
                      const std::optional<Mirror::Reflection>& reflection) {
    if (reflection) {
      params.mirrorFromEye = reflection->uvFromEye;
      params.mirrorHeight = static_cast<float>(reflection->eyeMetresAbove);
      frame.publishUniforms("water", params);
    }
    const gpu::ImageRef light = fit(frame, lightImage, SceneFrame::kHdrFormat,
                                    Attachment::kDrawnAndSampled | Usage::eTransferSrc);
    frame.commands.beginDrawing(
        {.colours = {{light}}, .depth = surface.depth, .depthUse = DepthUse::kReadOnly});
    std::vector<gpu::Resource> resources{{"frame", frame.scene.uniforms},
                                         {"opaqueDepths", frame.exact(opaque.depth)},
                                         {"opaqueLight", frame.exact(opaque.light)}};
    beside.cover(frame.commands, resources);
    resources.insert(resources.end(),
                     {{"surfaceDepths", frame.exact(surface.depth)},
                      {"floors", frame.exact(surface.floors)},
                      {"soundings", frame.exact(surface.soundings)},
                      {"mirrorLight", frame.smooth(reflection ? reflection->light : frame.blank)}});
    const vk::Bool32 trains = trainsToShade(frame);
    shading.cover(frame.commands, resources, {trains, reflection.has_value()});
    frame.commands.finishDrawing();
    return light;
  }

  // Each depth image gets what the other has.
  void completeDepths(const SunFrame& frame, const LitImages& opaque, const Surface& surface) {
    gpu::CommandList& commands = frame.commands;
    commands.beginDrawing({.depth = surface.depth, .depthUse = DepthUse::kKept});
    merging.cover(commands, {{"opaqueDepths", frame.exact(opaque.depth)}});
    commands.finishDrawing();
    commands.beginDrawing({.depth = opaque.depth, .depthUse = DepthUse::kKept});
    closing.record(frame.scene, frame.pools, {}, {},
                   [](const DrawnTile& tile, const glsl::TileParams&) { return isWet(tile); });
    commands.finishDrawing();
  }
};

WaterPass::WaterPass(const gpu::Device& device) : device_(device) {}

WaterPass::~WaterPass() = default;

void WaterPass::prepare(const SunFrame& frame) {
  inView_ = std::ranges::any_of(frame.scene.snapshot.tiles(), isWet);
  if (!inView_) return;
  gpu::CommandList& commands = frame.commands;
  if (!parts_) {
    parts_ = std::make_unique<Parts>(device_);
    const gpu::ImageRef noise = parts_->noise.ref();
    commands.transition(noise, gpu::Use::kNothing, gpu::Use::kPool);
    commands.copy(std::as_bytes(std::span(scene::waveNoise().pixels)), noise.size, noise);
    commands.transition(noise, gpu::Use::kPool, gpu::Use::kSampled);
  }
  parts_->depths.upload(frame);
  parts_->params = waterParams(frame);
  frame.publishUniforms("water", parts_->params);
  gpu::Published& published = commands.published();
  published.resource("waveNoise", gpu::sampled(parts_->noise.ref(), *parts_->repeating));
  published.option("kFlooded", frame.environment.sea.levelMetres > 0);
  published.option("kFarWater", isFarOff(frame));
  published.option("kSubmerged", parts_->awash());
}

const glsl::WaterParams* WaterPass::params() const {
  return inView_ ? &parts_->params : nullptr;
}

void WaterPass::drawShores(const SunFrame& frame) {
  if (!inView_) return;
  const Picture& picture = frame.scene.picture;
  if (isFarOff(frame)) {
    parts_->drawTiles(frame, parts_->farShores, {picture.showLevels, picture.showUnknown}, {},
                      [](const DrawnTile&, const glsl::TileParams&) { return true; });
    return;
  }
  const bool lowered = parts_->awash();
  parts_->drawTiles(frame, parts_->shores, {picture.showLevels, picture.showUnknown, lowered}, {},
                    [&](const DrawnTile& tile, const glsl::TileParams&) {
                      return lowered || waterIn(tile)->holdsLand;
                    });
}

LitImages WaterPass::record(const SunFrame& frame, const LitImages& opaque,
                            const Mirror::Scenery& scenery,
                            const std::function<void(const gpu::ImageRef&)>& beforeShading) {
  if (!inView_ || isFarOff(frame)) return opaque;
  const auto reflection = parts_->mirror.record(frame, scenery);
  const Parts::Surface surface = parts_->drawSurface(frame, opaque);
  beforeShading(surface.depth);
  LitImages images = opaque;
  images.light = parts_->shade(frame, opaque, surface, reflection);
  images.depth = surface.depth;
  images.underwater = parts_->params.eyeDepth > 0;
  parts_->completeDepths(frame, opaque, surface);
  frame.commands.mark("water");
  return images;
}

}  // namespace tellurion
