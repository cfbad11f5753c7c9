#include "render/lamps/lamp_pass.h"

#include "render/lamps/glare_pass.h"
#include "render/lamps/lamp_clusters.h"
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

void publishNone(const SunFrame& frame) {
  for (const char* name : {"lamps", "lampGrid", "lampCells"}) {
    frame.commands.published().resource(name, frame.scene.uniforms);
  }
}

}  // namespace

struct LampPass::Parts {
  GlarePass glare;
  LampClusters clusters;
  StagedClusters forTrueEye;
};

LampPass::LampPass(const gpu::Device& device, ModelPass& models)
    : device_(device), models_(models) {}

LampPass::~LampPass() = default;

const LampList& LampPass::gather(const SceneFrame& frame) {
  list_.gather(frame.picture.stage.get(), frame.snapshot.view().eye);
  return list_;
}

void LampPass::prepare(const SunFrame& frame) {
  gpu::CommandList& commands = frame.commands;
  gpu::Published& published = commands.published();
  published.option("kLamps", !list_.empty());
  published.option("kSpotLamps", list_.hasSpots);
  publishNone(frame);
  if (list_.empty()) return;

  if (!parts_) parts_.reset(new Parts{GlarePass(device_)});
  list_.expose(frame.light.exposure);
  published.resource("lamps", commands.stage(std::as_bytes(std::span(list_.lamps))));
  parts_->clusters.build(list_, frame.view().eye, frame.view());
  parts_->forTrueEye = staged(commands, parts_->clusters);
  parts_->forTrueEye.publish(commands);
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
  frame.commands.beginDrawing(images.moreLight());
  parts_->glare.record(frame, frame, list_);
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
