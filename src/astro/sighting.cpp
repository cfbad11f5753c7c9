#include "astro/sighting.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tellurion::astro {
namespace {

Degrees turnOf(double sine, double cosine) {
  return Degrees(std::fmod(std::atan2(sine, cosine) / kRadiansPerDegree + 360, 360));
}

Degrees riseOf(const glm::dvec3& vector) {
  return Degrees::fromRadians(std::atan2(vector.z, std::hypot(vector.x, vector.y)));
}

State<Icrf> siteFromCentre(const SolarSystem& system, const CelestialBody& body,
                           const Geodetic& site, Utc time) {
  const Vector<Fixed> fixed{body.ellipsoid.toEcef(site)};
  const auto after = [&](double seconds) {
    return system.orientationOf(body, time + Utc::duration(seconds)) * fixed;
  };
  return {after(0), after(0.5) - after(-0.5)};
}

}  // namespace

Pole directionOf(const Vector<Icrf>& vector) {
  return {turnOf(vector.xyz.y, vector.xyz.x), riseOf(vector.xyz)};
}

Result<Sighting> sightingOf(const SolarSystem& system, const CelestialBody& host,
                            const Observer& observer, Utc time, const OffsetBefore& offset) {
  // The star's own motion cancels between the light time and the aberration.
  const CelestialBody& star = system.starOf(host);
  const Tt now = ttOf(time);
  Result<State<Icrf>> eye = system.stateOf(*observer.body, star, now);
  if (!eye) return failure(eye);
  if (observer.site) *eye = *eye + siteFromCentre(system, *observer.body, *observer.site, time);

  Sighting sighting;
  // Each round gains four digits.
  for (int round = 0; round < 4; ++round) {
    const double seconds = glm::length(sighting.astrometric.xyz) / kLightMetresPerSecond;
    const Result<State<Icrf>> then = system.stateOf(host, star, {now.days - seconds / kDaySeconds});
    if (!then) return failure(then);
    const Result<Vector<Icrf>> apart = offset ? offset(seconds) : Vector<Icrf>();
    if (!apart) return failure(apart);
    sighting.toStar = (then->position + *apart) * -1;
    sighting.astrometric = then->position + *apart - eye->position;
  }
  if (observer.site) {
    const double seconds = glm::length(sighting.astrometric.xyz) / kLightMetresPerSecond;
    const Vector<Fixed> apparent = system.orientationOf(*observer.body, time).inverse() *
                                   (sighting.astrometric + eye->velocity * seconds);
    const glm::dvec3 local = apparent.xyz * ecefFromLocal(observer.site->place);
    sighting.horizon = {turnOf(local.x, local.y), riseOf(local)};
  }
  return sighting;
}

}  // namespace tellurion::astro
