// The Sun's day at a place. A day there runs from one mean solar midnight to the next.
#pragma once

#include <optional>

#include "astro/earth_sky.h"

namespace tellurion::astro {

enum class SunEvent : std::uint8_t {
  kDawn,     // The Sun's centre is 6 degrees below the horizon: civil twilight begins.
  kSunrise,  // 50 minutes of arc below it, as in almanacs, which allow for refraction.
  kMorning,  // 10 degrees above it.
  kNoon,
  kEvening,
  kSunset,
  kDusk,
  kNight,  // The Sun is at its lowest, at the end of the day.
};

// Of its centre, without refraction.
Degrees sunElevation(LatLon place, Utc time);

// How far mean solar time at a place is ahead of UTC.
std::chrono::duration<double> solarOffset(LatLon place);
std::chrono::sys_days solarDayOf(LatLon place, Utc time);

// Nothing if it does not happen that day.
std::optional<Utc> timeOf(SunEvent event, LatLon place, std::chrono::sys_days day);

// When the Sun sinks through an elevation, or rises through it.
std::optional<Utc> timeAtElevation(Degrees elevation, bool sinking, LatLon place,
                                   std::chrono::sys_days day);

}  // namespace tellurion::astro
