// The frames that nodes stand in.
#pragma once

#include "scene/stage.h"

namespace tellurion::scene {

// Where a node without a parent stands, and how.
struct Footing {
  glm::dvec3 up;  // upAt its place.
  StatedHeight height;
  glm::dvec3 ahead{0};  // The way it is going, or 0 to face north.
  glm::dvec3 lean{0};   // Added to `up`, it gives the normal of what it stands on.
};

// On a track it faces along it, and while it waits, the way it came or will go.
Footing footingAt(const Scene& scene, const Item& item, Time time);

// On the sea, and tilted by the waves' mean slope over `spanMetres`.
Footing afloat(Footing footing, const Settings& settings, Time time, double spanMetres);

Frame frameOn(const Footing& footing, const Ecef& origin);

// It is scaled, then rolled, pitched and turned as a camera is, then moved.
Frame parentFromNode(const Node& node);

// What a child stands in: the parent's frame, moved with a part of its model unless that is -1.
Frame socketFrame(const Stage& stage, const PlacedNode& parent, int part);

// Upright, with the heading and the scale that it had.
Frame levelled(const Frame& frame, const Ellipsoid& on = kWgs84);

// `up` is a unit vector, and `ahead` need be neither that nor square to it.
inline Frame frameFacing(const glm::dvec3& ahead, const glm::dvec3& up, const Ecef& origin) {
  const glm::dvec3 right = glm::normalize(glm::cross(ahead, up));
  return {right, glm::cross(up, right), up, origin};
}

}  // namespace tellurion::scene
