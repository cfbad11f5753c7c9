#include "render/shadow_volumes/volume_cache.h"

#include <algorithm>

namespace tellurion {
namespace {

// A volume outlasts a glance away, and the other parts of a poster.
constexpr std::uint64_t kIdleFrames = 256;

}  // namespace

void VolumeCache::use(const scene::Stage& stage) {
  stage_ = &stage;
  const auto isGone = [&](const auto& entry) {
    return std::ranges::find(stage.models, entry.second.model) == stage.models.end();
  };
  // Another model may come to have the address of one that has gone.
  if (std::erase_if(meshes_, isGone) > 0) kept_.clear();
  if (++frame_ % kIdleFrames != 0) return;
  std::erase_if(kept_,
                [&](const auto& entry) { return entry.second.lastFrame + kIdleFrames < frame_; });
}

const Adjacency& VolumeCache::adjacencyOf(const assets::Model& model, std::uint32_t mesh,
                                          std::uint32_t level) {
  Meshes& meshes = meshes_[&model];
  if (!meshes.model) {
    meshes.model = *std::ranges::find_if(stage_->models,
                                         [&](const auto& held) { return held.get() == &model; });
  }
  const assets::Mesh& source = model.meshes[mesh];
  return meshes.levels.try_emplace({mesh, level}, source.vertices, source.levels[level].indices)
      .first->second;
}

const ShadowVolume& VolumeCache::volumeOf(const Wanted& wanted) {
  const scene::PlacedNode& node = stage_->nodes[wanted.node];
  const assets::Model& model = *node.model;
  const assets::Piece& piece = model.pieces[wanted.piece];
  const std::span<const glm::mat4> pose = stage_->poseOf(node);
  const std::span<const glm::mat4> matrices =
      pose.subspan(assets::poseIndexOf(model, piece),
                   piece.skin < 0 ? 1 : model.skins[piece.skin].joints.size());
  const glm::mat3 axes(glm::dmat3(node.ecefFromNode));

  Kept& kept = kept_[{wanted.source, wanted.node, wanted.piece}];
  kept.lastFrame = frame_;
  if (kept.model == &model && kept.level == wanted.level && kept.axes == axes &&
      kept.light == wanted.light && std::ranges::equal(kept.matrices, matrices)) {
    return kept.volume;
  }
  kept.model = &model;
  kept.level = wanted.level;
  kept.axes = axes;
  kept.light = wanted.light;
  kept.matrices.assign(matrices.begin(), matrices.end());
  builder_.build(model, piece, adjacencyOf(model, piece.mesh, wanted.level), pose, axes,
                 wanted.light, kept.volume);
  ++built_;
  return kept.volume;
}

}  // namespace tellurion
