#include "astro/kepler_path.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>
#include <utility>

#include "astro/spin.h"

namespace tellurion::astro {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

glm::dmat3 aboutZ(double radians) {
  const double sine = std::sin(radians);
  const double cosine = std::cos(radians);
  return {{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}};
}

// Newton's method, which from Danby's start converges for any ellipse.
double eccentricAnomaly(double mean, double eccentricity) {
  double anomaly = mean + std::copysign(0.85 * eccentricity, mean);
  for (int i = 0; i < 60; ++i) {
    const double step = (anomaly - eccentricity * std::sin(anomaly) - mean) /
                        (1 - eccentricity * std::cos(anomaly));
    anomaly -= step;
    if (std::abs(step) < 1e-9) break;  // The next would be its square.
  }
  return anomaly;
}

}  // namespace

KeplerPath::KeplerPath(KeplerOrbit orbit, double gm)
    : orbit_(std::move(orbit)),
      icrfFromPlane_(icrfFromPlane(orbit_.plane)),
      degreesPerDay_(orbit_.periodDays ? 360 / *orbit_.periodDays
                                       : std::sqrt(gm / std::pow(orbit_.semiMajorMetres, 3)) *
                                             kDaySeconds / kRadiansPerDegree),
      sinInclination_(std::sin(orbit_.inclination.radians())),
      cosInclination_(std::cos(orbit_.inclination.radians())) {}

KeplerPath::Moment KeplerPath::momentAt(Tt time) const {
  const double days = time.days - orbit_.epoch.days;
  // On a retrograde orbit, the node's motion counts against the body's.
  const double steady = degreesPerDay_ - orbit_.periapsisDegreesPerDay -
                        std::copysign(1.0, cosInclination_) * orbit_.nodeDegreesPerDay;
  const double gained = orbit_.longitudeDegreesPerDaySquared * days;
  double anomaly = orbit_.meanAnomaly.degrees + std::remainder((steady + gained) * days, 360);
  double rate = steady + 2 * gained;
  for (const LongitudeTerm& term : orbit_.terms) {
    const double angle = term.cycle.radiansAfter(days);
    anomaly += term.amplitude.degrees * std::sin(angle);
    rate += term.amplitude.radians() * term.cycle.degreesPerDay * std::cos(angle);
  }
  const glm::dmat3 tilt({1, 0, 0}, {0, cosInclination_, sinInclination_},
                        {0, -sinInclination_, cosInclination_});
  return {icrfFromPlane_ * aboutZ(Cycle{orbit_.node, orbit_.nodeDegreesPerDay}.radiansAfter(days)) *
              tilt *
              aboutZ(Cycle{orbit_.periapsis, orbit_.periapsisDegreesPerDay}.radiansAfter(days)),
          std::remainder(anomaly * kRadiansPerDegree, kTurn), rate * kRadiansPerDegree};
}

State<Icrf> KeplerPath::stateAt(Tt time) const {
  const Moment now = momentAt(time);
  const double e = orbit_.eccentricity;
  const double major = orbit_.semiMajorMetres;
  const double minor = major * std::sqrt(1 - e * e);
  const double anomaly = eccentricAnomaly(now.meanAnomaly, e);
  const double sine = std::sin(anomaly);
  const double cosine = std::cos(anomaly);

  const glm::dvec3 position =
      now.icrfFromEllipse * glm::dvec3(major * (cosine - e), minor * sine, 0);
  const glm::dvec3 along = now.icrfFromEllipse * glm::dvec3(-major * sine, minor * cosine, 0) *
                           (now.radiansPerDay / (1 - e * cosine));
  const glm::dvec3 precession = (now.icrfFromEllipse[2] * orbit_.periapsisDegreesPerDay +
                                 icrfFromPlane_[2] * orbit_.nodeDegreesPerDay) *
                                kRadiansPerDegree;
  return {{position}, {(along + glm::cross(precession, position)) / kDaySeconds}};
}

Rotation<Icrf, Fixed> KeplerPath::lockedAt(Tt time) const {
  const Moment now = momentAt(time);
  return {now.icrfFromEllipse * aboutZ(now.meanAnomaly + kTurn / 2)};
}

std::optional<KeplerOrbit> osculatingOrbit(const State<Icrf>& state, double gm, Tt time) {
  const glm::dvec3& position = state.position.xyz;
  const glm::dvec3& velocity = state.velocity.xyz;
  const glm::dvec3 normal = glm::cross(position, velocity);
  const double radius = glm::length(position);
  const double major = 1 / (2 / radius - glm::dot(velocity, velocity) / gm);
  if (!(major > 0) || !(glm::length(normal) > 0)) return std::nullopt;

  // The eccentricity times the cosine and the sine of the eccentric anomaly.
  const double x = 1 - radius / major;
  const double y = glm::dot(position, velocity) / std::sqrt(gm * major);
  const double anomaly = std::atan2(y, x);
  KeplerOrbit orbit;
  orbit.epoch = time;
  orbit.semiMajorMetres = major;
  orbit.eccentricity = std::hypot(x, y);
  orbit.meanAnomaly = Degrees::fromRadians(anomaly - y);
  // Its own plane serves as the reference, so that no inclination is a special case.
  orbit.plane = {Degrees::fromRadians(std::atan2(normal.y, normal.x)),
                 Degrees::fromRadians(std::atan2(normal.z, std::hypot(normal.x, normal.y)))};
  const glm::dvec3 inPlane = position * icrfFromPlane(orbit.plane);
  const double e = orbit.eccentricity;
  orbit.periapsis = Degrees::fromRadians(
      std::atan2(inPlane.y, inPlane.x) -
      std::atan2(std::sqrt(1 - e * e) * std::sin(anomaly), std::cos(anomaly) - e));
  return orbit;
}

}  // namespace tellurion::astro
