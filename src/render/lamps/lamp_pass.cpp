#include "render/lamps/lamp_pass.h"

#include "render/lamps/glare_pass.h"
#include "render/lamps/halo_pass.h"
#include "render/lamps/lamp_clusters.h"
#include "render/lamps/lamp_shadows.h"
#include "scene/stage.h"

namespace tellurion {
namespace {

// Clusters, where the device can read them.
struct StagedClusters {
  vk::DescriptorBufferInfo grid, cells;

  void publish(gpu::CommandList& commands) const {
    commands.published().resource("lampGrid", grid);
    commands.published().resource("lampCells", cells);
  }
};

StagedClusters staged(gpu::CommandList& commands, const LampClusters& clusters) {
  return {commands.stage(std::as_bytes(std::span(&clusters.grid(), 1))),
          commands.stage(std::as_bytes(clusters.table()))};
}

}  // namespace

struct LampPass::Parts {
  explicit Parts(const gpu::Device& owner) : glare(owner) {}

  GlarePass glare;
  LampClusters clusters;
  StagedClusters forTrueEye;
  LampSea sea;
  std::optional<LampShadows> shadows;
  std::optional<HaloPass> halos;
  HaloList haloList;
};

LampPass::LampPass(const gpu::Device& device, ModelPass& models)
    : device_(device), models_(models) {}

LampPass::~LampPass() = default;

const LampList& LampPass::gather(const SceneFrame& frame) {
  list_.gather(frame.picture.stage.get(), frame.snapshot.view().eye);
  return list_;
}

void LampPass::publishNone(const SunFrame& frame) {
  for (const char* name : {"lamps", "lampGrid", "lampCells", "lampSea", "lampFaces"}) {
    frame.commands.published().resource(name, frame.scene.uniforms);
  }
  if (!noDepths_) {
    noDepths_.emplace(device_, gpu::TextureSpec{vk::Format::eD16Unorm, glm::ivec2(1),
                                                vk::ImageUsageFlagBits::eSampled});
    frame.commands.transition(noDepths_->ref(), gpu::Use::kNothing, gpu::Use::kSampled);
  }
  gpu::Published& published = frame.commands.published();
  published.resource("lampDepths", frame.exact(noDepths_->ref()));
  published.option("kLampShadowTaps", 0);
  published.option("kLampsInWater", 0);
}

void LampPass::prepare(const SunFrame& frame, const glsl::WaterParams* water) {
  gpu::CommandList& commands = frame.commands;
  gpu::Published& published = commands.published();
  published.option("kLamps", !list_.empty());
  published.option("kSpotLamps", list_.hasSpots);
  publishNone(frame);
  if (list_.empty()) return;

  if (!parts_) parts_ = std::make_unique<Parts>(device_);
  list_.expose(frame.light.exposure);
  published.resource("lamps", commands.stage(std::as_bytes(std::span(list_.lamps))));
  parts_->clusters.build(list_, frame.view().eye, frame.view());
  parts_->forTrueEye = staged(commands, parts_->clusters);
  parts_->forTrueEye.publish(commands);

  parts_->sea.settle(frame, water, list_);
  published.resource("lampSea",
                     commands.stage(std::as_bytes(std::span(&parts_->sea.forShader, 1))));
  published.option("kLampsInWater", parts_->sea.holdsLight);

  if (!frame.environment.shadows || list_.shadowed.empty()) return;
  if (!parts_->shadows) parts_->shadows.emplace(device_, models_);
  parts_->shadows->prepare(frame, list_);
}

void LampPass::enterMirror(const SunFrame& frame, const SunFrame& mirrored) {
  if (list_.empty()) return;
  parts_->clusters.build(list_, frame.view().eye, mirrored.view());
  staged(frame.commands, parts_->clusters).publish(frame.commands);
}

void LampPass::leaveMirror(const SunFrame& frame, const SunFrame& mirrored) {
  if (list_.empty()) return;
  parts_->glare.record(frame, mirrored, list_);
  parts_->forTrueEye.publish(frame.commands);
}

void LampPass::record(const SunFrame& frame, const LitImages& images) {
  if (list_.empty()) return;
  parts_->haloList.gather(frame, list_, parts_->sea);
  const bool halos = !parts_->haloList.halos.empty();
  if (halos) {
    if (!parts_->halos) parts_->halos.emplace(device_);
    parts_->halos->draw(frame, images, parts_->haloList);
  }
  frame.commands.beginDrawing(images.moreLight());
  parts_->glare.record(frame, frame, list_);
  if (halos) parts_->halos->enlarge(frame, images, parts_->haloList);
  frame.commands.finishDrawing();
  frame.commands.mark("lamps");
}

void UnlitLampsNotice::check(const SceneFrame& frame) {
  const Picture& picture = frame.picture;
  if (picture.light == Light::kSun || !picture.stage || picture.stage->lamps.empty()) return;
  if (std::exchange(given_, true)) return;
  frame.state.warnings.emplace_back(
      "The scene has lamps, which shine only when the light is \"sun\". Choose it with --light "
      "sun, "
      "or in the Environment panel.");
}

}  // namespace tellurion
