// Models, lamps, emitters and sounds, as the last frame showed them.
#pragma once

#include "apps/viewer/map_view.h"
#include "navigation/pose.h"
#include "scene/stage_picking.h"

namespace tellurion::viewer {

// These last until the next frame.
struct NodeHit {
  const scene::PlacedNode* node;
  Ecef point;
};

// Null if the item has no node.
const scene::PlacedNode* placedOn(const MapView& map, scene::Id item);

// The camera may have moved on since the frame.
View viewNow(const MapView& map);

// The model that shows at a pixel, of those that pass `test` if there is one.
std::optional<scene::ModelHit> modelAt(const MapView& map, glm::dvec2 pixel,
                                       const scene::NodeTest& test = {});

// A lamp, emitter or sound close to the pixel, or else the model there. It passes over what is
// locked.
std::optional<NodeHit> nodeAt(const MapView& map, glm::dvec2 pixel);

// Of a node's origin, as one without a parent would state it.
scene::Position standingOf(const MapView& map, const Ecef& point, const scene::PlacedNode& node);

// Fills the view with them. Nothing unless each has a node and no shape.
std::optional<Gaze> gazeOnNodes(const MapView& map, std::span<const scene::Id> items);

}  // namespace tellurion::viewer
