// The scene graph at one time: where each node is, and how its model is posed.
#pragma once

#include <unordered_map>

#include "assets/model.h"
#include "geo/ellipsoid.h"
#include "scene/node.h"
#include "scene/scene.h"

namespace tellurion::scene {

using Frame = glm::dmat4x3;  // Three axes, which carry the scale, and an origin.

struct PlacedNode {
  static constexpr std::uint32_t kAtRest = ~0U;

  Frame ecefFromNode{1};
  const Item* item = nullptr;  // It has a node.
  // Null if it has none, or that is loading or could not be read.
  const assets::Model* model = nullptr;
  std::uint32_t pose = kAtRest;  // Where its own starts in Stage::poses.
  // Copied from the item, as reaching thousands of them would take longer than drawing them.
  Rgba tint{255, 255, 255, 255};  // With its layer's opacity.
  float glow = 1;
  float scale = 1;  // The length of the longest axis.
  ShadowKind shadow = ShadowKind::kMap;
  bool plain = true;      // Neither a decal, nor in a material of the user's.
  bool mirrored = false;  // Its axes are left-handed.
  bool shown = true;      // It, its layer and all its ancestors are.
  bool locked = false;

  const Node& node() const { return *item->node; }
  Ecef origin() const { return ecefFromNode[3]; }
};

struct Stage {
  std::vector<PlacedNode> nodes;  // Parents come before their children.
  std::vector<glm::mat4> poses;
  std::vector<std::uint32_t> lamps, emitters, sounds;  // The nodes that have one.
  std::uint64_t version = 0;                           // It changes whenever anything else does.

  // What the nodes point into.
  std::shared_ptr<const Scene> scene;
  std::vector<std::shared_ptr<const assets::Model>> models;
  std::shared_ptr<const std::unordered_map<Id, std::uint32_t>> indices;

  // Null if that item has no node.
  const PlacedNode* find(Id item) const {
    const auto found = indices->find(item);
    return found == indices->end() ? nullptr : &nodes[found->second];
  }
  // Of a node with a model.
  std::span<const glm::mat4> poseOf(const PlacedNode& node) const {
    if (node.pose == PlacedNode::kAtRest) return node.model->restPose;
    return std::span(poses).subspan(node.pose, node.model->restPose.size());
  }
};

}  // namespace tellurion::scene
