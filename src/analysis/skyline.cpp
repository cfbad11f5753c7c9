#include "analysis/skyline.h"

#include "analysis/routes/kept_ground.h"
#include "analysis/sight_line.h"
#include "base/in_parallel.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

constexpr double kHighestGroundMetres = 8850;

Skyline::Ray rayAlong(const Profile& profile, MslHeight eye) {
  const Sight<double> sight = sightFrom(profile, eye, 0);
  const auto degreesOf = [&](double slope) {
    return Degrees::fromRadians(std::atan(slope * (1 + eye.metres / kWgs84.equatorialRadius)))
        .degrees;
  };
  double steepestSlope = -HUGE_VAL, farReach = 0;
  Skyline::Ray ray{.knownMetres = profile.metres, .mostDegrees = -90};
  for (const Profile::Stretch& stretch : profile.stretches) {
    const double nearReach = std::exchange(farReach, sight.reachAt(stretch.end));
    if (!stretch.isKnown()) {
      if (stretch.start >= ray.knownMetres) continue;
      ray.knownMetres = stretch.start;
      const double reach = std::max(nearReach, 1.0);
      ray.mostDegrees = degreesOf(sight.rise(kHighestGroundMetres, reach) / reach);
      continue;
    }
    const Parabola<double>& height = stretch.height;
    const auto rise = Parabola<double>::through(
        sight.rise(height.at(0), nearReach), sight.rise(height.at(0.5), (nearReach + farReach) / 2),
        sight.rise(height.at(1), farReach));
    const double slope = std::max(steepest(rise, nearReach, farReach),
                                  nearReach > 1e-3 ? rise.constant / nearReach : -HUGE_VAL);
    if (slope > steepestSlope) std::tie(steepestSlope, ray.metres) = std::pair(slope, stretch.end);
  }
  ray.degrees = degreesOf(steepestSlope);
  ray.mostDegrees = std::max(ray.mostDegrees, ray.degrees);
  return ray;
}

}  // namespace

const Skyline::Ray& Skyline::toward(Degrees azimuth) const {
  const double turns = azimuth.degrees / 360 - std::floor(azimuth.degrees / 360);
  return rays[std::lround(turns * static_cast<double>(rays.size())) % rays.size()];
}

Result<Skyline> skylineAround(const Ground& ground, LatLon site, MslHeight eye, double radiusMetres,
                              int threads, const std::function<void()>& rayDone,
                              const std::stop_token& stop) {
  const KeptGround kept(ground);
  Skyline skyline{std::vector<Skyline::Ray>(Skyline::kRays)};
  const auto trace = [&](std::size_t index, const std::stop_token& halt) {
    const Degrees azimuth(360.0 * static_cast<double>(index) / Skyline::kRays);
    return profileBetween(kept, site, destination(site, {radiusMetres, azimuth}), halt)
        .map([&](const Profile& profile) {
          skyline.rays[index] = rayAlong(profile, eye);
          if (rayDone) rayDone();
        });
  };
  return inParallel(Skyline::kRays, threads, stop, trace).map([&] { return std::move(skyline); });
}

}  // namespace tellurion
