#pragma once

#include <chrono>

#include "navigation/pose.h"
#include "navigation/zoom_path.h"

namespace tellurion {

using Seconds = std::chrono::duration<double>;

// A smooth trip between two views. What is in the picture's centre follows the great circle, while
// the camera draws back far enough for the ground to pass at an even pace.
class Flight {
 public:
  // The trip keeps the projection and field of view of `lens`.
  Flight(const Camera& lens, const Gaze& from, const Gaze& to, const Ellipsoid& ellipsoid);

  Seconds duration() const;

  // Takes no account of the ground.
  Camera at(Seconds elapsed) const;

 private:
  glm::dmat3 turnAfter(double travelled) const;
  Degrees carriedHeading(double travelled) const;

  Camera lens_;
  Gaze from_, to_;
  Ellipsoid ellipsoid_;
  glm::dvec3 axis_;
  double arc_;  // Radians.
  ZoomPath path_;
  bool polar_ = false;
};

}  // namespace tellurion
