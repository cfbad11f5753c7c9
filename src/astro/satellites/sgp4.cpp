#include "astro/satellites/sgp4.h"

#include "astro/satellites/propagation.h"

namespace tellurion::astro {

Sgp4::Sgp4(const Elements& elements) : near_(nearEarthTermsOf(elements)) {
  if (isDeepSpace(near_)) deep_ = deepSpaceOf(near_);
}

Propagated Sgp4::at(Utc time) {
  const auto resonate = [&](OrbitNow<double>& orbit) {
    if (deep_->resonance) addResonance(orbit, *deep_->resonance, step_);
  };
  OrbitNow<double> orbit =
      deep_ ? deepSpaceOrbit(near_, deep_->terms, time, resonate) : nearEarthOrbit(near_, time);
  const StateNow<double> now = stateOf(orbit);
  return {{{{now.x, now.y, now.z}}, {{now.vx, now.vy, now.vz}}},
          static_cast<OrbitFault>(now.fault)};
}

}  // namespace tellurion::astro
