// The Earth that elements are fitted with. Inside SGP4, lengths are its radii, times are minutes
// and angles are radians.
#pragma once

#include <cmath>
#include <numbers>

namespace tellurion::astro::wgs72 {

inline constexpr double kTurn = 2 * std::numbers::pi;
inline constexpr double kRadiusMetres = 6'378'135;
// The mean motion at one radius: the root of GM, which is 398,600.8 km³/s².
inline constexpr double kKe = 0.07436691613317342;
inline constexpr double kJ2 = 0.001082616, kJ3 = -0.00000253881, kJ4 = -0.00000165597;
inline constexpr double kEarthRate = 4.37526908801129966e-3;

inline double perMinute(double revolutionsPerDay) {
  return revolutionsPerDay * kTurn / 1440;
}

inline double semiMajorAxis(double meanMotion) {
  return std::cbrt(kKe * kKe / (meanMotion * meanMotion));
}

}  // namespace tellurion::astro::wgs72
