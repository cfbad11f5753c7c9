#include "engine/satellites/passes_job.h"

#include <algorithm>

#include "base/in_parallel.h"
#include "engine/analysis/site_view.h"
#include "engine/height_job.h"

namespace tellurion {
namespace {

constexpr Degrees kSunAtSunset{-50.0 / 60};

Result<> check(const World& world, const PassesRequest& request) {
  if (world.body.ellipsoid != kWgs84) {
    return fail(ErrorKind::kInvalid,
                "Passes are those of the Earth's satellites, and the inputs lie on another body.");
  }
  const double days = (request.period.end - request.period.start) / std::chrono::days(1);
  if (std::isnan(days) || days <= 0 || days > kLongestPassesPeriod.count()) {
    return fail(ErrorKind::kUsage, "The period must end after it starts, and within {} days.",
                kLongestPassesPeriod.count());
  }
  if (days * static_cast<double>(request.satellites.size()) > kMostSatelliteDays) {
    return fail(
        ErrorKind::kUsage,
        "{} satellites over {:g} days are past the limit of {} satellite-days. Choose fewer, "
        "or a shorter period.",
        request.satellites.size(), days, kMostSatelliteDays);
  }
  return checkOutlook({.outerMetres = request.radiusMetres});
}

// The built-in Earth's cells are too coarse to say that a stated height is under the ground.
Result<Site> siteWithoutTerrain(const World& world, const StatedSite& stated) {
  return heightsAt(world, {&stated.place, 1}).map([&](const std::vector<PointHeight>& heights) {
    const double ground = heights[0].ground ? std::max(heights[0].ground->height.metres, 0.0) : 0;
    return Site{stated.name, stated.place,
                MslHeight(stated.height.datum == Datum::kGround ? ground : std::nan("")),
                aboveSeaLevel(stated.height, stated.place, ground, world.body.geoid)};
  });
}

Result<> survey(const World& world, const PassesRequest& request, PassesReport& report,
                const ProgressSink& progress, const std::stop_token& stop) {
  const bool hasTerrain = request.ground.builtInEarth ||
                          std::ranges::any_of(world.opened, [](const OpenedLayer& layer) {
                            return layer.elevation != nullptr;
                          });
  if (!hasTerrain)
    return siteWithoutTerrain(world, request.site).map([&](const Site& site) {
      report.site = site;
    });
  const Disc disc{request.site.place, request.radiusMetres + request.site.snapMetres};
  const auto ground = groundAround(world, {&disc, 1}, request.ground);
  if (!ground) return failure(ground);
  const auto site = resolveSite(**ground, request.site, "The site");
  if (!site) return failure(site);
  report.site = *site;
  report.ground = (*ground)->facts();
  ProgressMeter meter(progress, Skyline::kRays);
  meter.setStage("horizon");
  return skylineAround(
             **ground, site->place, site->eye, request.radiusMetres, request.ground.usableThreads(),
             [&] { meter.advance(); }, stop)
      .map([&](Skyline skyline) { report.skyline = std::move(skyline); });
}

// Whatever is unknown, the sea's horizon hides what is under it.
Degrees floorOf(const PassesReport& report) {
  const double radius = kWgs84.equatorialRadius;
  const double dip = std::acos(radius / (radius + std::max(report.site.eye.metres, 0.0)));
  return std::max(report.minElevation, Degrees::fromRadians(-dip));
}

astro::SkyMask maskOf(const PassesReport& report) {
  if (!report.skyline) return astro::SkyMask({floorOf(report)});
  std::vector<Degrees> elevations;
  for (const Skyline::Ray& ray : report.skyline->rays)
    elevations.push_back(std::max(Degrees(ray.degrees), floorOf(report)));
  return astro::SkyMask(std::move(elevations));
}

}  // namespace

std::string_view nameOf(PassLimit limit) {
  constexpr std::array<std::string_view, 4> kNames{"terrain", "min_elevation", "unknown", "period"};
  return kNames.at(static_cast<std::size_t>(limit));
}

PassLimit PassesReport::limitOf(const astro::Look& look) const {
  constexpr double kSlackDegrees =
      0.02;  // More than a satellite moves within the times' precision.
  if (look.cut) return PassLimit::kPeriod;
  if (!skyline) return PassLimit::kUnknown;
  const Skyline::Ray& ray = skyline->toward(look.azimuth);
  if (ray.mostDegrees > std::max(ray.degrees, look.elevation.degrees)) return PassLimit::kUnknown;
  return look.elevation.degrees < minElevation.degrees + kSlackDegrees ? PassLimit::kMinElevation
                                                                       : PassLimit::kTerrain;
}

double PassesReport::unknownShare() const {
  if (!skyline) return 1;
  const auto count = std::ranges::count_if(skyline->rays, [&](const Skyline::Ray& ray) {
    return ray.mostDegrees > std::max(ray.degrees, minElevation.degrees);
  });
  return static_cast<double>(count) / static_cast<double>(skyline->rays.size());
}

std::string_view sunlitText(const astro::Pass& pass) {
  return pass.sunlitShare >= 1 ? "yes" : pass.sunlitShare > 0 ? "partly" : "no";
}

std::string_view skyText(const astro::Pass& pass) {
  const Degrees sun = pass.culmination.sunElevation;
  return sun < astro::kDarkSunElevation ? "dark" : sun < kSunAtSunset ? "twilight" : "day";
}

Result<PassesReport> findPasses(const World& world, PassesRequest request, const WarningSink& warn,
                                const ProgressSink& progress, const std::stop_token& stop) {
  const auto [start, end] = request.period;
  astro::keepNearest(request.satellites, start);
  if (const auto sound = check(world, request); !sound) return failure(sound);
  PassesReport report{.satellites = std::move(request.satellites),
                      .period = request.period,
                      .minElevation = request.minElevation,
                      .radiusMetres = request.radiusMetres};
  if (const auto seen = survey(world, request, report, progress, stop); !seen) return failure(seen);

  const Geodetic eye{report.site.place,
                     world.body.geoid.toEllipsoid(report.site.eye, report.site.place)};
  const astro::PassFinder finder(eye, maskOf(report), floorOf(report), start, end);
  std::vector<astro::FoundPasses> found(report.satellites.size());
  ProgressMeter meter(progress, found.size());
  meter.setStage("passes");
  const auto searched = inParallel(found.size(), request.ground.usableThreads(), stop,
                                   [&](std::size_t index, const std::stop_token&) -> Result<> {
                                     found[index] =
                                         finder.passesOf(report.satellites[index].elements);
                                     meter.advance();
                                     return {};
                                   });
  if (!searched) return failure(searched);

  astro::ConditionTally tally(start);
  for (std::size_t i = 0; i < found.size(); ++i) {
    const astro::Elements& elements = report.satellites[i].elements;
    const auto conditionAt = [&](scene::Time time) {
      return conditionOf(elements, time, astro::OrbitFault::kNone);
    };
    tally.add(report.satellites[i].name, elements,
              found[i].fault != astro::OrbitFault::kNone
                  ? conditionOf(elements, found[i].faultTime, found[i].fault)
                  : std::max(conditionAt(start), conditionAt(end)));
    for (astro::Pass& pass : found[i].passes) {
      const astro::Condition condition = conditionAt(pass.culmination.time);
      if (pass.visible || !request.onlyVisible)
        report.passes.push_back({std::move(pass), i, condition});
    }
  }
  tally.tell("left out from then on", warn);
  std::ranges::sort(report.passes, {}, [](const SatellitePass& pass) {
    return std::pair(pass.rise().time, pass.satellite);
  });
  return report;
}

}  // namespace tellurion
