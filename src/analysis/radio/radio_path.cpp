#include "analysis/radio/radio_path.h"

#include "analysis/radio/diffraction.h"

namespace tellurion {
namespace {

struct GroundPoint {
  double along, height;
};

std::vector<GroundPoint> pointsOf(const Profile& profile, bool withClutter) {
  std::vector<GroundPoint> points{{0, profile.heightAt(0)}};
  for (const Profile::Stretch& stretch : profile.stretches) {
    if (stretch.isKnown() && std::isnan(points.back().height))
      points.back().height = stretch.height.at(0);
    for (const double share : {0.5, 1.0})
      points.push_back({std::lerp(stretch.start, stretch.end, share), stretch.height.at(share)});
  }
  if (withClutter && profile.metres > 2 * kClutterFreeMetres) {
    for (const double along : {kClutterFreeMetres, profile.metres - kClutterFreeMetres}) {
      points.insert(std::ranges::upper_bound(points, along, {}, &GroundPoint::along),
                    {along, profile.heightAt(along)});
    }
  }
  return points;
}

}  // namespace

double RadioPath::metresToClear() const {
  double metres = 0;
  for (const PathPoint& point : points)
    metres = std::fmax(metres, kClearZones * point.fresnelMetres - point.clearanceMetres());
  return metres;
}

RadioPath radioPathAlong(const Profile& profile, MslHeight transmitter, MslHeight receiver,
                         const Radio& radio, double refraction) {
  const std::vector<GroundPoint> points = pointsOf(profile, radio.clutterMetres > 0);
  const double metres = profile.metres;
  const auto shapeWith = [&](double clutter) {
    return PathShape(
        metres, {points.front().height, transmitter.metres},
        {points.back().height, receiver.metres},
        radiusOfCurvature(profile.from.lat, profile.bearing, profile.on) / (1 - refraction),
        clutter);
  };
  PathShape bare = shapeWith(0);
  PathShape cluttered = shapeWith(radio.clutterMetres);

  RadioPath path{.known = std::ranges::all_of(profile.stretches, &Profile::Stretch::isKnown)};
  GroundPoint last = points.front();
  for (const auto& [along, ground] : points) {
    bare.add(along, ground);
    bare.sums.add(last.along, last.height, along, ground);
    last = {along, ground};
    cluttered.add(along, ground);
    const double zone = radio.fresnelMetres(along, metres - along);
    const PathPoint& point = path.points.emplace_back(PathPoint{
        along, ground, ground + cluttered.clutterAt(along, ground), bare.rayAt(along), zone});
    if (zone > 1e-3 && !std::isnan(ground) &&
        (!path.tightest || point.clearanceZones() < path.tightest->clearanceZones()))
      path.tightest = point;
  }

  const Diffraction diffraction(radio);
  path.loss.freeSpace = diffraction.freeSpaceLoss(bare);
  path.loss.terrain = diffraction.bullingtonLoss(bare.real, metres);
  path.loss.clutter = diffraction.bullingtonLoss(cluttered.real, metres) - path.loss.terrain;
  if (path.known) path.loss.smoothEarth = diffraction.smoothEarthLoss(smoothPathOf(bare));
  return path;
}

}  // namespace tellurion
