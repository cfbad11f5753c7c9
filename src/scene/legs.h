#pragma once

#include <glm/geometric.hpp>

#include <limits>

#include "scene/motion.h"

namespace tellurion::scene {

// Follows an entity in steady motion, solving its geodesic only once for each kilometre. Between
// those points a straight line strays by under 1 mm.
class Legs {
 public:
  // Nothing unless it is an entity that keeps a course and a speed.
  static std::optional<Legs> of(const Item& item, Time epoch) {
    if (!item.motion || item.motion->metresPerSecond == 0 || item.track || item.shape || item.orbit)
      return {};
    Legs legs;
    legs.seconds_ = kMetres / std::abs(item.motion->metresPerSecond);
    legs.since_ = item.motion->since.value_or(epoch);
    return legs;
  }

  // upAt its place.
  glm::dvec3 upAt(const Scene& scene, const Item& item, Time time) {
    const double legs = (time - since_).count() / seconds_;
    if (const double leg = std::floor(legs); leg != leg_) {
      const auto upAfter = [&](double count) {
        return tellurion::upAt(positionAt(scene, item, since_ + Seconds(count * seconds_)).place);
      };
      from_ = leg == leg_ + 1 ? to_ : upAfter(leg);
      to_ = upAfter(leg + 1);
      leg_ = leg;
    }
    return glm::normalize(glm::mix(from_, to_, legs - leg_));
  }

  // The way it was going then. Not a unit vector.
  glm::dvec3 ahead() const { return to_ - from_; }

 private:
  static constexpr double kMetres = 1000;

  double seconds_ = 0, leg_ = std::numeric_limits<double>::quiet_NaN();
  Time since_;
  glm::dvec3 from_{}, to_{};
};

}  // namespace tellurion::scene
