#pragma once

#include <array>
#include <functional>
#include <vector>

#include "navigation/flight.h"
#include "navigation/moves.h"

namespace tellurion {

// The triangles of what has been built, within a radius of a point at least.
using Solids = std::function<std::vector<std::array<Ecef, 3>>(const Ecef& point, double radius)>;

// A person on foot: an upright cylinder that stands on the ground or on what is built on it, steps
// up stairs, slides along walls and falls off edges.
class Walker {
 public:
  static constexpr double kEyeMetres = 1.7;
  static constexpr double kHighestStep = 0.45, kRadius = 0.25;
  static constexpr double kWalkingPace = 2, kRunningPace = 6;  // Metres a second.

  Walker(const Ecef& feet, Degrees heading) : feet_(feet), heading_(heading) {}

  const Ecef& feet() const { return feet_; }
  // `lens` gives the field of view.
  Camera camera(const Camera& lens, const Ellipsoid& ellipsoid) const;

  void look(Turn turn);
  // For a floor that has moved.
  void carry(const glm::dvec3& shift) { feet_ += shift; }

  // `pace` is metres a second to the right and ahead.
  void advance(Seconds step, glm::dvec2 pace, const Stage& stage, const Solids& solids);
  // Without a pace, advance() would change nothing.
  bool atRest() const { return !falling_ && eyeLag_ == 0; }

 private:
  Ecef feet_;
  Degrees heading_, pitch_;
  bool falling_ = false;
  double fallSpeed_ = 0;
  double eyeLag_ = 0;  // The eye takes a step smoothly, and is this far above where it belongs.
};

}  // namespace tellurion
