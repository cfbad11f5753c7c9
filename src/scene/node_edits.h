// Changes to items that have nodes or keyframes.
#pragma once

#include <functional>

#include "scene/animation.h"
#include "scene/stage.h"

namespace tellurion::scene {

// `change` is given the item as it is at that time. What it changes gets a keyframe if it has any,
// and what it takes away loses them.
void editAt(Item& item, Seconds sinceEpoch, const std::function<void(Item&)>& change);

bool hasKeyframeAt(const Item& item, std::string_view property, Seconds sinceEpoch);
// These keep the value that it has at that time.
void addKeyframe(Item& item, std::string_view property, Seconds sinceEpoch);
void removeKeyframe(Item& item, std::string_view property, Seconds sinceEpoch);

// The items, and then all that is attached to them, however indirectly.
std::vector<Id> withAttached(const Scene& scene, std::span<const Id> items);

// The frame that a node with that parent and socket stands in.
Frame carrierFrame(const Stage& stage, const PlacedNode& parent, std::string_view socket);

// The socket that moves with a part of a model. Empty if no clip moves the part.
std::string socketFor(const assets::Model& model, std::uint32_t part);

// With the offset, angles and scale that put it at `wanted` when it stands in `carrier`.
Node posedIn(const Frame& carrier, const Frame& wanted, Node node);

}  // namespace tellurion::scene
