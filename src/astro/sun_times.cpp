#include "astro/sun_times.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tellurion::astro {
namespace {

using namespace std::chrono_literals;
using Duration = Utc::duration;

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;
constexpr Duration kPerDegree = 4min;

Utc noonOf(LatLon place, std::chrono::sys_days day) {
  const Utc mean = day + 12h - solarOffset(place);
  const Ecef sun = earthSkyAt(mean).sun;
  const double eastward = std::atan2(sun.y, sun.x) * kDegreesPerRadian - place.lon.degrees;
  return round<std::chrono::seconds>(mean + std::remainder(eastward, 360) * kPerDegree);
}

}  // namespace

Degrees sunElevation(LatLon place, Utc time) {
  const double lat = place.lat.radians(), lon = place.lon.radians();
  const glm::dvec3 up(std::cos(lat) * std::cos(lon), std::cos(lat) * std::sin(lon), std::sin(lat));
  const double sine = glm::dot(up, glm::normalize(earthSkyAt(time).sun));
  return Degrees(std::asin(std::clamp(sine, -1.0, 1.0)) * kDegreesPerRadian);
}

Duration solarOffset(LatLon place) {
  return std::remainder(place.lon.degrees, 360) * kPerDegree;
}

std::chrono::sys_days solarDayOf(LatLon place, Utc time) {
  return floor<std::chrono::days>(time + solarOffset(place));
}

std::optional<Utc> timeAtElevation(Degrees elevation, bool sinking, LatLon place,
                                   std::chrono::sys_days day) {
  const auto isAbove = [&](Utc time) {
    return sunElevation(place, time).degrees > elevation.degrees;
  };
  Utc above = noonOf(place, day), below = above + (sinking ? 12h : -12h);
  if (!isAbove(above) || isAbove(below)) return std::nullopt;
  while (abs(above - below) > 0.5s) {
    const Utc middle = above + (below - above) / 2;
    (isAbove(middle) ? above : below) = middle;
  }
  return round<std::chrono::seconds>(above);
}

std::optional<Utc> timeOf(SunEvent event, LatLon place, std::chrono::sys_days day) {
  const auto at = [&](double degrees) {
    return timeAtElevation(Degrees(degrees), event > SunEvent::kNoon, place, day);
  };
  switch (event) {
    case SunEvent::kDawn:
    case SunEvent::kDusk:
      return at(-6);
    case SunEvent::kSunrise:
    case SunEvent::kSunset:
      return at(-50.0 / 60);
    case SunEvent::kMorning:
    case SunEvent::kEvening:
      return at(10);
    case SunEvent::kNoon:
      return noonOf(place, day);
    case SunEvent::kNight:
      return noonOf(place, day) + 12h;
  }
  return std::nullopt;
}

}  // namespace tellurion::astro
