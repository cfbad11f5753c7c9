#include "engine/analysis/los_job.h"

#include "geo/geodesic.h"

namespace tellurion {

LatLon LosReport::placeAt(double metresAlong) const {
  return destination(profile.from, {metresAlong, profile.bearing}, profile.on);
}

std::optional<double> LosReport::clearanceMetres() const {
  if (!line.tightest) return std::nullopt;
  const double metres = line.tightest->line - line.tightest->ground;
  // A line that grazes the ground may dip into it by rounding.
  return line.verdict == Verdict::kHidden ? metres : std::max(metres, 0.0);
}

Result<LosReport> lineOfSight(const World& world, const LosRequest& request,
                              const std::stop_token& stop) {
  const double metres =
      courseBetween(request.from.place, request.to.place, world.body.ellipsoid).metres;
  const Disc disc{request.from.place, metres + request.from.snapMetres + request.to.snapMetres};
  const auto ground = groundAround(world, {&disc, 1}, request.ground);
  if (!ground) return failure(ground);
  const auto from = resolveSite(**ground, request.from);
  if (!from) return failure(from);
  if (const double most = std::min(kMaxSightMetres, farthestSightOn(world.body.ellipsoid));
      disc.metres > most) {
    return fail(
        ErrorKind::kInvalid,
        "The target is {:.0f} km away, and a sight line may be {:.0f} km long at most. Check "
        "that its latitude comes first.",
        disc.metres / 1e3, most / 1e3);
  }
  const auto end = highestGroundNear(**ground, request.to.place, request.to.snapMetres);
  if (!end) return failure(end);
  auto profile = profileBetween(**ground, from->place, *end, stop);
  if (!profile) return failure(profile);

  const double height = profile->heightAt(profile->metres);
  const Site to{request.to.name, *end, MslHeight(height),
                aboveSeaLevel(request.to.height, *end, height, (*ground)->geoid()),
                courseBetween(request.to.place, *end, world.body.ellipsoid).metres};
  const bool placed = !std::isnan(to.eye.metres);
  SightLine line = sightAlong(*profile, from->eye, placed ? to.eye : from->eye, request.refraction);
  if (!placed) {
    line = {.verdict = Verdict::kUnknown,
            .leastEye = to.eye,
            .leastTarget = line.leastTarget,
            .elevation = Degrees(std::nan(""))};
  }
  return LosReport{*ground, *from, to, std::move(*profile), line};
}

}  // namespace tellurion
