#include "astro/satellites/teme.h"

#include <erfa.h>
#include <glm/geometric.hpp>

#include <cmath>

#include "astro/earth_sky.h"
#include "astro/satellites/wgs72.h"

namespace tellurion::astro {

double meanSiderealRadians(Utc time) {
  return eraGmst82(kJ2000, ut1Of(time).days);
}

Rotation<Fixed, Teme> fixedFromTeme(Utc time) {
  const double angle = meanSiderealRadians(time);
  const double sin = std::sin(angle), cos = std::cos(angle);
  return {{{cos, -sin, 0}, {sin, cos, 0}, {0, 0, 1}}};
}

State<Fixed> inFixedFrame(const State<Teme>& state, Utc time) {
  const Rotation<Fixed, Teme> rotation = fixedFromTeme(time);
  const Vector<Teme> carried{glm::cross({0, 0, wgs72::kEarthRate / 60}, state.position.xyz)};
  return {rotation * state.position, rotation * (state.velocity - carried)};
}

Rotation<Icrf, Teme> icrfFromTeme(Utc time) {
  return Rotation<Fixed, Icrf>{earthSkyAt(time).ecefFromIcrf}.inverse() * fixedFromTeme(time);
}

}  // namespace tellurion::astro
