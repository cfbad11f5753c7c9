#pragma once

#include <glm/geometric.hpp>

#include <optional>

#include "geo/ellipsoid.h"

namespace tellurion::audio {

// Infers a velocity from positions that are seen now and then, and takes no jump for a movement.
class Mover {
 public:
  explicit Mover(const Ecef& position = Ecef(0)) : seen_(position), position_(position) {}

  void see(const Ecef& position, double secondsLater) {
    if (secondsLater > 0) {
      const glm::dvec3 velocity = (position - seen_) / secondsLater;
      // A jump gives one velocity that is like neither its forerunner nor its successor.
      const auto isLike = [&](const glm::dvec3& other) {
        return distance(velocity, other) < kSuddenChange + kMostAcceleration * secondsLater;
      };
      if (isLike(velocity_) || (latest_ && isLike(*latest_))) velocity_ = velocity;
      latest_ = velocity;
    }
    seen_ = position_ = position;
  }

  // `share` of the way from the smoothed velocity to the one inferred.
  void advance(double seconds, double share) {
    position_ += velocity_ * seconds;
    smoothed_ += (velocity_ - smoothed_) * share;
  }

  const Ecef& position() const { return position_; }
  const glm::dvec3& velocity() const { return smoothed_; }

 private:
  static constexpr double kSuddenChange = 5, kMostAcceleration = 50;

  Ecef seen_, position_;
  glm::dvec3 velocity_{0}, smoothed_{0};
  std::optional<glm::dvec3> latest_;
};

}  // namespace tellurion::audio
