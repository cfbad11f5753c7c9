#include "scene/footing.h"

#include <algorithm>

#include "scene/motion.h"
#include "scene/waves.h"

namespace tellurion::scene {
namespace {

// A corner of a track is turned over twice this time.
constexpr Seconds kTurning{1};

glm::dvec3 aheadAt(const Scene& scene, const Item& item, Time time) {
  if (item.track && !item.track->segments.empty()) {
    const auto& segments = item.track->segments;
    const Time first = segments.front().front().time;
    time = std::clamp(time, first, std::max(first, segments.back().back().time));
  }
  constexpr int kMostWidenings = 8;
  const double centimetre = 0.01 / scene.settings.home.ellipsoid.equatorialRadius;
  Seconds reach = kTurning;
  for (int i = 0; i < kMostWidenings; ++i, reach *= 4) {
    const glm::dvec3 run = upAt(positionAt(scene, item, time + reach).place) -
                           upAt(positionAt(scene, item, time - reach).place);
    if (glm::length(run) > centimetre) return run;
  }
  return glm::dvec3(0);
}

}  // namespace

Footing footingAt(const Scene& scene, const Item& item, Time time) {
  const Position position = positionAt(scene, item, time);
  return {upAt(position.place), position.height,
          moves(scene, item) ? aheadAt(scene, item, time) : glm::dvec3(0)};
}

Footing afloat(Footing footing, const Settings& settings, Time time, double spanMetres) {
  const LatLon place = placeWithNormal(footing.up);
  // Other lights draw the sea flat.
  const WavePoint sea = settings.light == Light::kSun
                            ? seaSurfaceAt(settings, place, time, spanMetres)
                            : WavePoint{MslHeight(0), {0, 0}};
  footing.height = {sea.height.metres, Datum::kSeaLevel};
  footing.lean = ecefFromLocal(place) * glm::dvec3(-sea.slope, 0);
  return footing;
}

Frame frameOn(const Footing& footing, const Ecef& origin) {
  const glm::dvec3 up = glm::normalize(footing.up + footing.lean);
  const glm::dvec3 east = glm::normalize(glm::dvec3(-footing.up.y, footing.up.x, 0));
  const glm::dvec3 ahead =
      footing.ahead == glm::dvec3(0) ? glm::cross(footing.up, east) : footing.ahead;
  return frameFacing(ahead, up, origin);
}

Frame parentFromNode(const Node& node) {
  static const glm::dmat3 kLocalFromEcef = glm::transpose(ecefFromLocal({}));
  const glm::dmat3 axes = kLocalFromEcef * ecefFromView({{}, node.heading, node.pitch, node.roll});
  return {axes[0] * node.scale.x, axes[2] * node.scale.y, axes[1] * node.scale.z, node.offset};
}

Frame socketFrame(const Stage& stage, const PlacedNode& parent, int part) {
  if (part < 0) return parent.ecefFromNode;
  // A part's own axes are whatever its maker's program left, so only its movement counts.
  const glm::dmat4 rest = parent.model->restPose[part];
  const glm::dmat4 now = stage.poseOf(parent)[part];
  glm::dmat4 modelFromSocket(glm::dmat3(now) * glm::inverse(glm::dmat3(rest)));
  modelFromSocket[3] = now[3];
  return parent.ecefFromNode * modelFromSocket;
}

Frame levelled(const Frame& frame, const Ellipsoid& on) {
  const glm::dvec3 up = upAt(on.toGeodetic(frame[3]).place);
  // Its right is mostly level still, even on a boom that points straight up.
  Frame level = frameOn({.up = up, .ahead = glm::cross(up, frame[0])}, frame[3]);
  for (int axis = 0; axis < 3; ++axis) level[axis] *= glm::length(frame[axis]);
  return level;
}

}  // namespace tellurion::scene
