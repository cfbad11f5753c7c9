// Exact questions about the finest triangles of a stage's shown models, as they are posed. A mesh
// is indexed when it is first reached, for as long as its model lives. Any thread may ask.
#pragma once

#include <functional>

#include "scene/stage.h"
#include "scene/triangle_tree.h"

namespace tellurion::scene {

struct ModelHit {
  const PlacedNode* node;
  std::uint32_t part;  // Of its model.
  double metres;       // Along the ray.
  glm::dvec3 normal;   // Of the triangle, on the ray's side.
};

using NodeTest = std::function<bool(const PlacedNode&)>;

// The nearest within `reach`, of the nodes that pass `test` if there is one. As in a picture, the
// back of a one-sided material is not there.
std::optional<ModelHit> castAt(const Stage& stage, const Ray& ray,
                               double reach = std::numeric_limits<double>::infinity(),
                               const NodeTest& test = {});

// All that come within `radius` of the point, and some that are a little further.
std::vector<std::array<Ecef, 3>> trianglesNear(const Stage& stage, const Ecef& point,
                                               double radius);

// Around a node's model, in the node's frame.
ModelBox extentOf(const Stage& stage, const PlacedNode& node);

}  // namespace tellurion::scene
