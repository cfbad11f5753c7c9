#include "io/exchange/read/inertial_frame.h"

#include <cmath>

namespace tellurion {
namespace {

constexpr double kArcsecond = kRadiansPerDegree / 3600;
constexpr double kJ2000 = 946'728'000;  // Seconds from 1970 to noon on 1 January 2000.

// Turns the frame, and not the vector, about the axis 0, 1 or 2.
void turn(glm::dvec3& vector, int axis, double radians) {
  double& a = vector[(axis + 1) % 3];
  double& b = vector[(axis + 2) % 3];
  const double turned = a * std::cos(radians) + b * std::sin(radians);
  b = b * std::cos(radians) - a * std::sin(radians);
  a = turned;
}

}  // namespace

// The precession of IAU 1976, the two largest terms of nutation, and apparent sidereal time.
Ecef ecefFromInertial(const glm::dvec3& position, scene::Time time) {
  const double days = (time.time_since_epoch().count() - kJ2000) / 86'400;
  const double t = days / 36'525;
  Ecef vector = position;
  turn(vector, 2, -(2306.2181 + 0.30188 * t) * t * kArcsecond);
  turn(vector, 1, (2004.3109 - 0.42665 * t) * t * kArcsecond);
  turn(vector, 2, -(2306.2181 + 1.09468 * t) * t * kArcsecond);

  const double node = (125.04452 - 1934.136261 * t) * kRadiansPerDegree;
  const double sun = (280.4665 + 36000.7698 * t) * kRadiansPerDegree;
  const double inLongitude = (-17.20 * std::sin(node) - 1.32 * std::sin(2 * sun)) * kArcsecond;
  const double inObliquity = (9.20 * std::cos(node) + 0.57 * std::cos(2 * sun)) * kArcsecond;
  const double obliquity = (84381.448 - 46.815 * t) * kArcsecond;
  turn(vector, 0, obliquity);
  turn(vector, 2, -inLongitude);
  turn(vector, 0, -obliquity - inObliquity);

  const double meanSidereal =
      std::fmod(280.46061837 + 360.98564736629 * days, 360) * kRadiansPerDegree;
  turn(vector, 2, meanSidereal + inLongitude * std::cos(obliquity));
  return vector;
}

}  // namespace tellurion
