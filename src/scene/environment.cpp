#include "scene/environment.h"

#include <algorithm>
#include <cmath>

#include "scene/animation.h"

namespace tellurion::scene {
namespace {

// The wind, in metres a second east and north, as a function of the seconds since the epoch.
class Airflow {
 public:
  explicit Airflow(const Settings& settings)
      : steady_(settings.environment ? settings.environment->wind : Wind()),
        speed_(findChannel(settings.animation, "wind.speed_mps")),
        from_(findChannel(settings.animation, "wind.from_deg")) {}

  glm::dvec2 runUntil(double time) const {
    const double settled = std::max({0.0, lastKey(speed_), lastKey(from_)});
    const double round = commonRound();
    if (round == 0 || time <= settled + round) return runOver(0, time);
    const double rounds = std::floor((time - settled) / round);
    return runOver(0, time - rounds * round) + rounds * runOver(settled, settled + round);
  }

 private:
  static double lastKey(const Channel* channel) {
    return channel ? channel->keys.back().at.count() : 0;
  }
  static double roundOf(const Channel* channel) {
    return channel && channel->repeats ? lastKey(channel) - channel->keys.front().at.count() : 0;
  }

  // After which both channels repeat, or 0 if neither does. Where the two never quite agree, the
  // run stays continuous and keeps the right mean.
  double commonRound() const {
    constexpr int kMostRounds = 16;
    const double longer = std::max(roundOf(speed_), roundOf(from_));
    const double shorter = std::min(roundOf(speed_), roundOf(from_));
    int count = 1;
    while (shorter > 0 && count < kMostRounds &&
           std::abs(std::remainder(count * longer, shorter)) > 1e-9)
      ++count;
    return count * longer;
  }

  glm::dvec2 at(double time) const {
    const auto value = [&](const Channel* channel, double steady) {
      return channel ? std::get<double>(valueAt(*channel, Seconds(time))) : steady;
    };
    const double from = Degrees(value(from_, steady_.from.degrees)).radians();
    return -glm::dvec2(std::sin(from), std::cos(from)) * value(speed_, steady_.metresPerSecond);
  }

  // When the channel's next keyframe comes.
  static double nextKey(const Channel* channel, double time) {
    if (!channel) return HUGE_VAL;
    const Seconds within = timeInChannel(*channel, Seconds(time));
    const auto next = std::ranges::upper_bound(channel->keys, within, {}, &Keyframe::at);
    return next == channel->keys.end() ? HUGE_VAL : time + (next->at - within).count();
  }

  // Three-point Gauss-Legendre quadrature between keyframes, exact for a wind of one direction.
  glm::dvec2 runOver(double start, double end) const {
    if (end < start) return -runOver(end, start);
    constexpr double kMostSpans = 1e4;
    const int pieces = from_ ? 8 : 1;
    // Bounds the work for a channel that repeats absurdly often.
    const double least = std::max(roundOf(speed_), roundOf(from_)) / kMostSpans;
    glm::dvec2 run(0);
    for (double time = start; time < end;) {
      const double key = std::min(nextKey(speed_, time), nextKey(from_, time));
      const double until = std::min(end, std::max({key, time + least, std::nextafter(time, end)}));
      const double half = (until - time) / (2 * pieces), reach = half * std::sqrt(0.6);
      for (int piece = 0; piece < pieces; ++piece) {
        const double middle = time + (2 * piece + 1) * half;
        run += (5.0 * (at(middle - reach) + at(middle + reach)) + 8.0 * at(middle)) * (half / 9);
      }
      time = until;
    }
    return run;
  }

  Wind steady_;
  const Channel *speed_, *from_;
};

}  // namespace

bool operator==(const Environment& a, const Environment& b) = default;

Environment environmentAt(const Settings& settings, Time time) {
  Environment environment = settings.environment ? *settings.environment : Environment();
  if (settings.animation) animate(environment, *settings.animation, time - settings.epoch);
  return environment;
}

glm::dvec2 windRun(const Settings& settings, Time time) {
  return Airflow(settings).runUntil((time - settings.epoch).count());
}

}  // namespace tellurion::scene
