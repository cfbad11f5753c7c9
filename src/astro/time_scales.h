// The time scales, as distinct types.
#pragma once

#include <chrono>

namespace tellurion::astro {

// The civil clock, counted as Unix does: every day has 86,400 seconds.
using Utc = std::chrono::sys_time<std::chrono::duration<double>>;

// The Julian date of J2000, which ERFA takes as the first part of a date.
inline constexpr double kJ2000 = 2451545.0;
inline constexpr double kDaySeconds = 86400;

template <class Scale>
struct DateIn {
  double days = 0;  // Since J2000.
  double centuries() const { return days / 36525; }
  auto operator<=>(const DateIn&) const = default;
};
// Terrestrial Time, for ephemerides. It stands in for TDB, which is within 2 ms of it.
using Tt = DateIn<struct Terrestrial>;
// The turning of the Earth.
using Ut1 = DateIn<struct Universal>;

// Leap seconds are those that ERFA knows, and none before 1960.
Tt ttOf(Utc time);
// Takes it as UTC, which is kept within 0.9 s of it.
Ut1 ut1Of(Utc time);

}  // namespace tellurion::astro
