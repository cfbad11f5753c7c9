#include "engine/ephemeris_job.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "astro/brightness.h"
#include "astro/satellites/condition.h"
#include "astro/satellites/teme.h"
#include "astro/spk_chain.h"
#include "astro/theories.h"
#include "engine/analysis/site.h"
#include "engine/height_job.h"
#include "io/satellites/elements_file.h"

namespace tellurion {
namespace {

using astro::CelestialBody;
using astro::Icrf;
using astro::SolarSystem;

// A body, or a satellite and the Earth.
struct EphemerisTarget {
  const CelestialBody* host = nullptr;
  std::optional<astro::Satellite> satellite;
};

Result<EphemerisTarget> targetOf(const SolarSystem& system, const EphemerisRequest& request,
                                 const WarningSink& warn) {
  const auto host = system.find(request.elements.empty() ? request.target : kEarth);
  if (!host) return failure(host);
  if (request.elements.empty()) return EphemerisTarget{*host, {}};
  const auto all = readSatellites(request.elements, warn);
  if (!all) return failure(all);
  return astro::findSatellite(*all, request.target, request.time, request.elements.string())
      .map([&](const astro::Satellite& found) {
        return EphemerisTarget{*host, found};
      });
}

Result<astro::State<Icrf>> fromEarth(const astro::Satellite& satellite, astro::Utc time,
                                     const WarningSink& warn) {
  return astro::stateOf(satellite, time, warn).map([&](const astro::State<astro::Teme>& state) {
    const auto turn = astro::icrfFromTeme(time);
    return astro::State<Icrf>{turn * state.position, turn * state.velocity};
  });
}

Result<Geodetic> siteAt(const World& world, LatLon place, StatedHeight height) {
  double groundMetres = 0;
  if (height.datum == Datum::kGround) {
    const auto points = heightsAt(world, {&place, 1});
    if (!points) return failure(points);
    if (const std::optional<GroundSample>& ground = points->front().ground) {
      groundMetres = ground->sea ? std::max(ground->height.metres, 0.0) : ground->height.metres;
    }
  }
  const Geoid& geoid = world.body.geoid;
  return Geodetic{place,
                  geoid.toEllipsoid(aboveSeaLevel(height, place, groundMetres, geoid), place)};
}

void warnOfIdleKernels(const SolarSystem& system, astro::Tt time, const WarningSink& warn) {
  const double second = astro::kernelSecondOf(time);
  for (const auto& kernel : system.kernels()) {
    const auto covers = [&](const astro::SpkSegment& segment) {
      return second >= segment.firstSecond && second <= segment.lastSecond;
    };
    if (!warn || std::ranges::any_of(kernel->segments(), covers)) continue;
    warn(fmt::format("{}: it does not cover {}, so it is not used. tellurion info shows its dates.",
                     kernel->path().string(), astro::dateOf(time)));
  }
}

Result<> addAppearance(const SolarSystem& system, const EphemerisTarget& target,
                       const astro::Observer& observer, astro::Utc time, Ephemeris& ephemeris) {
  astro::OffsetBefore offset;
  if (target.satellite) {
    offset = [&](double seconds) {
      return fromEarth(*target.satellite, time - astro::Utc::duration(seconds), {})
          .map([](const astro::State<Icrf>& state) { return state.position; });
    };
  }
  const CelestialBody& body = *target.host;
  const auto seen = astro::sightingOf(system, body, observer, time, offset);
  if (!seen) return failure(seen);
  const astro::Vector<Icrf> toObserver = seen->astrometric * -1;
  ephemeris.direction = astro::directionOf(seen->astrometric);
  ephemeris.horizon = seen->horizon;
  ephemeris.rangeMetres = glm::length(toObserver.xyz);
  if (body.kind != CelestialBody::Kind::kStar) {
    ephemeris.phase = astro::phaseAngle(seen->toStar, toObserver);
  }
  if (!target.satellite && !astro::isUndescribed(body)) {
    const double sine = std::min(body.ellipsoid.equatorialRadius / ephemeris.rangeMetres, 1.0);
    ephemeris.diameter = Degrees::fromRadians(2 * std::asin(sine));
    ephemeris.magnitude =
        astro::apparentMagnitude(body, system.starOf(body), seen->toStar, toObserver);
  }
  return {};
}

}  // namespace

Result<Ephemeris> ephemerisOf(const World& world, const EphemerisRequest& request,
                              const WarningSink& warn) {
  const auto opened = systemOf(world);
  if (!opened) return failure(opened);
  const SolarSystem& system = **opened;
  const auto target = targetOf(system, request, warn);
  if (!target) return failure(target);
  const auto home = system.find(world.body.name);
  if (!home) return failure(home);
  auto centre = request.centre.empty() ? home : system.find(request.centre);
  if (!centre) return failure(centre);

  const auto isTarget = [&](const CelestialBody* body) {
    return body == target->host && !target->satellite;
  };
  if (request.centre.empty() && isTarget(*centre) && system.parentOf(**centre)) {
    centre = system.parentOf(**centre);
  }
  astro::Observer observer{request.site ? *home : *centre, {}};
  if (isTarget(observer.body)) {
    return fail(ErrorKind::kUsage, "{} cannot be seen from itself. Name another body with {}.",
                target->host->name, request.site ? "--body" : "--center");
  }

  const astro::Tt time = astro::ttOf(request.time);
  warnOfIdleKernels(system, time, warn);
  const auto state = system.stateOf(*target->host, **centre, time);
  if (!state) return failure(state);
  Ephemeris ephemeris{target->host->name, (*centre)->name,
                      system.sourcesOf(*target->host, **centre, time), *state};
  if (target->satellite) {
    const auto above = fromEarth(*target->satellite, request.time, warn);
    if (!above) return failure(above);
    ephemeris.target = target->satellite->name;
    ephemeris.sources.push_back(request.elements.filename().string());
    ephemeris.state = ephemeris.state + *above;
    ephemeris.elementsAgeDays = astro::ageInDays(target->satellite->elements, request.time);
  }
  if (request.site) {
    const auto site = siteAt(world, *request.site, request.height);
    if (!site) return failure(site);
    ephemeris.site = observer.site = *site;
  }
  return addAppearance(system, *target, observer, request.time, ephemeris).map([&] {
    return std::move(ephemeris);
  });
}

}  // namespace tellurion
