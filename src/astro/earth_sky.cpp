#include "astro/earth_sky.h"

#include <erfa.h>
#include <erfam.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "astro/spin.h"

namespace tellurion::astro {
namespace {

using ErfaMatrix = double[3][3];  // By rows.

glm::dmat3 matrixOf(const ErfaMatrix& rows) {
  return glm::transpose(glm::make_mat3(&rows[0][0]));
}

// From the Earth's centre, in the ICRF, in au and days.
struct Motion {
  glm::dvec3 position, velocity;

  // In metres. Going back along the motion relative to the Earth by the light time gives the
  // aberration too, to first order.
  glm::dvec3 seenAfter(double days) const {
    return (position + velocity * (days - glm::length(position) / ERFA_DC)) * ERFA_DAU;
  }
};

// What is costly and changes slowly. Within half an hour the Sun leaves its tangent by 0.02″, and
// the axes move less.
struct Hour {
  Tt time;
  Motion sun;
  ErfaMatrix intermediateFromIcrf;
};

Hour hourNearest(Tt time) {
  thread_local std::optional<Hour> kept;
  const Tt whole{std::round(time.days * 24) / 24};
  if (kept && kept->time == whole) return *kept;

  Hour hour{};
  hour.time = whole;
  double earth[2][3];
  double barycentric[2][3];
  eraEpv00(kJ2000, whole.days, earth, barycentric);
  hour.sun = {-glm::make_vec3(earth[0]), -glm::make_vec3(earth[1])};
  // The series of precession runs away after some thousands of years.
  eraC2i00b(kJ2000, std::clamp(whole.days, -2e6, 2e6), hour.intermediateFromIcrf);
  kept = hour;
  return hour;
}

}  // namespace

glm::dmat3 ecefFromIcrfAt(Utc time) {
  Hour hour = hourNearest(ttOf(time));
  // The pole's wander, of under 1″, is left out.
  eraRz(eraEra00(kJ2000, ut1Of(time).days), hour.intermediateFromIcrf);
  return matrixOf(hour.intermediateFromIcrf);
}

EarthSky earthSkyAt(Utc time) {
  const Tt now = ttOf(time);
  const Hour hour = hourNearest(now);
  const glm::dmat3 ecefFromIcrf = ecefFromIcrfAt(time);

  double moon[2][3];
  eraMoon98(kJ2000, now.days, moon);
  return {
      .sun = ecefFromIcrf * hour.sun.seenAfter(now.days - hour.time.days),
      .moon = ecefFromIcrf * Motion{glm::make_vec3(moon[0]), glm::make_vec3(moon[1])}.seenAfter(0),
      .ecefFromIcrf = ecefFromIcrf,
      .ecefFromMoon = ecefFromIcrf * glm::transpose(fixedFromIcrf(moonSpin(), now).matrix)};
}

}  // namespace tellurion::astro
