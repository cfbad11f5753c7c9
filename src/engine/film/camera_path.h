#pragma once

#include "engine/film/bearing.h"
#include "engine/film/curves.h"
#include "scene/film.h"

namespace tellurion {

// A camera that passes through its keys with no jump in its speed, its turning or its zoom. Its
// height changes by ratios and its speed over the ground follows its height, so that a descent from
// orbit looks even. Between keys too far apart for their height, it rises and looks down.
// It knows nothing of the ground between the keys.
class CameraPath {
 public:
  // There are two keys at least. `lowestGround` is that under any of them.
  CameraPath(std::vector<scene::CameraKey> keys, bool eased, EllipsoidHeight lowestGround,
             const Ellipsoid& ellipsoid);

  // Before the first key and after the last, it waits there.
  Camera at(scene::Seconds time) const;

 private:
  struct Leg {
    std::array<glm::dvec3, 4> ups;  // The control points of a Bézier curve on the sphere.
    CarriedBearing middle;
    double hop = 0;    // The logarithm of the factor by which its middle is raised.
    double whole = 0;  // Its `reach`.
  };

  void layHeights(bool eased, EllipsoidHeight lowestGround);
  void layRoute(bool eased);
  void layAngles(bool eased);
  double hopAt(std::size_t leg, double time) const;
  // The arc by which it stands back from the route, when it climbs or descends far.
  double standOff(std::size_t leg, double time) const;
  // The integral of the height over time since the leg's start: the route's own parameter.
  double reach(std::size_t leg, double time) const;

  std::vector<scene::CameraKey> keys_;
  std::vector<double> times_;
  std::vector<Leg> legs_;
  double radius_;
  double floor_ = 0;  // What heights count from.
  MonotoneCurve logHeight_, turn_, pitch_, roll_, logZoom_;
};

}  // namespace tellurion
