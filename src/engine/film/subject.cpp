#include "engine/film/subject.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "engine/film/curves.h"

namespace tellurion {
namespace {

constexpr double kSteps = 16;            // Samples a second.
constexpr double kRestingMetres = 0.02;  // In the time over which a course is measured.

std::int64_t stepsIn(double seconds) {
  return std::llround(seconds * kSteps);
}

}  // namespace

std::optional<ShotSubject> ShotSubject::of(const FilmSet& set, const scene::Shot& shot,
                                           scene::Time start) {
  ShotSubject subject(set, shot, start);
  if (subject.item_ || shot.place) return subject;
  return std::nullopt;
}

ShotSubject::ShotSubject(const FilmSet& set, const scene::Shot& shot, scene::Time start)
    : set_(&set),
      item_(shot.item ? findItem(*set.scene, shot.item) : nullptr),
      place_(shot.place.value_or(scene::Position())),
      start_(start),
      rate_(shot.rate),
      length_(lengthOf(shot).count()),
      smoothing_(shot.smoothing.count()) {}

scene::Position ShotSubject::sampled(std::int64_t step) const {
  const scene::Seconds since(static_cast<double>(step) / kSteps * rate_);
  return item_ ? set_->positionOf(*item_, start_ + since) : place_;
}

Geodetic ShotSubject::positionAt(double time) {
  const Ellipsoid& ellipsoid = set_->body.ellipsoid;
  const auto point = [&](std::int64_t step) {
    const auto [entry, added] = points_.try_emplace(item_ ? step : 0);
    if (added) entry->second = ellipsoid.toEcef(set_->resolve(sampled(step)));
    return entry->second;
  };
  // Less than the course is smoothed, so that the subject stays near the picture's middle.
  return ellipsoid.toGeodetic(smoothedAt(time * kSteps, stepsIn(smoothing_ / 4), point));
}

void ShotSubject::layCourses() {
  const std::int64_t span = std::max<std::int64_t>(stepsIn(smoothing_ / 4), 1);
  const double resting = kRestingMetres / set_->body.ellipsoid.equatorialRadius;
  auto bearing = CarriedBearing::northAt(sampled(0).place);
  std::optional<double> turn;
  for (std::int64_t step = 0; step <= stepsIn(length_) + 1; ++step) {
    const LatLon place = sampled(step).place;
    bearing = bearing.carriedTo(upAt(place));
    // Ahead is the way that it faces, also when the clock runs backwards.
    const glm::dvec3 way = (upAt(sampled(step + span).place) - upAt(sampled(step - span).place)) *
                           std::copysign(1.0, rate_);
    if (glm::length(way) > resting) {
      const double now = headingOf(way, place).degrees - bearing.headingAt(place).degrees;
      if (!turn) {
        for (Heading& earlier : courses_) earlier.turn = now;
      }
      turn = unwrapped(now, turn.value_or(now));
    }
    courses_.push_back({bearing, turn.value_or(0)});
  }
}

Degrees ShotSubject::courseAt(double time) {
  if (courses_.empty()) layCourses();
  const auto course = [this](std::int64_t step) -> const Heading& {
    return courses_[static_cast<std::size_t>(
        std::clamp<std::int64_t>(step, 0, std::ssize(courses_) - 1))];
  };
  const double turn = smoothedAt(time * kSteps, stepsIn(smoothing_ / 2),
                                 [&](std::int64_t step) { return course(step).turn; });
  return Degrees(course(stepsIn(time)).bearing.headingAt(positionAt(time).place).degrees + turn);
}

}  // namespace tellurion
