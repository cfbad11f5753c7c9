#include "astro/earth_sky.h"

#include <erfa.h>
#include <erfam.h>
#include <glm/gtc/type_ptr.hpp>

namespace tellurion::astro {

EarthSky earthSkyAt(Utc time) {
  constexpr double kUnixEpoch = 2440587.5;
  const double days = time.time_since_epoch().count() / ERFA_DAYSEC;
  const double terrestrial = days + 69.184 / ERFA_DAYSEC;

  double turn[3][3];
  eraC2t00b(kUnixEpoch, terrestrial, kUnixEpoch, days, 0, 0, turn);
  const glm::dmat3 ecefFromIcrf = glm::transpose(glm::make_mat3(&turn[0][0]));

  double earth[2][3];
  double barycentric[2][3];
  eraEpv00(kUnixEpoch, terrestrial, earth, barycentric);
  double moon[2][3];
  eraMoon98(kUnixEpoch, terrestrial, moon);
  return {ecefFromIcrf * -glm::make_vec3(earth[0]) * ERFA_DAU,
          ecefFromIcrf * glm::make_vec3(moon[0]) * ERFA_DAU, ecefFromIcrf};
}

}  // namespace tellurion::astro
