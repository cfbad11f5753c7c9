#include "analysis/routes/route_profile.h"

#include "geo/geodesic.h"

namespace tellurion {
namespace {

// Over a piece this long the geoid is straight to a millimetre or so.
constexpr double kPieceMetres = 1000;

// The path's height above sea level between two waypoints.
class LegPath {
 public:
  // `grounds` are the ground's heights at the two.
  LegPath(const Waypoint& from, const Waypoint& to, glm::dvec2 grounds, const Geoid& geoid)
      : geoid_(geoid),
        datum_(from.height.datum == to.height.datum ? from.height.datum : Datum::kSeaLevel),
        ends_(inDatum(from, grounds[0]), inDatum(to, grounds[1])) {}

  bool followsGround() const { return datum_ == Datum::kGround; }
  // Above the ground if it follows that.
  double heightAt(double share, LatLon place) const {
    const double height = ends_[0] + share * (ends_[1] - ends_[0]);
    return datum_ == Datum::kEllipsoid ? geoid_.toMsl(EllipsoidHeight(height), place).metres
                                       : height;
  }

 private:
  double inDatum(const Waypoint& waypoint, double ground) const {
    const auto [metres, datum] = waypoint.height;
    if (datum == datum_) return metres;
    return datum == Datum::kGround ? ground + metres
                                   : geoid_.toMsl(EllipsoidHeight(metres), waypoint.place).metres;
  }

  const Geoid& geoid_;
  Datum datum_;
  glm::dvec2 ends_;
};

// Where over [0, 1] it is least.
double troughOf(const Parabola<double>& curve) {
  if (curve.square > 0) return std::clamp(-curve.linear / (2 * curve.square), 0.0, 1.0);
  return curve.at(1) < curve.at(0) ? 1 : 0;
}

// The distances to its tops and bottoms, which even steps would shave.
std::vector<double> turnsOf(const Profile& ground) {
  constexpr double kLevelMetres = 1e-6;
  std::vector<double> turns;
  double trend = 0;
  const auto go = [&](double from, double rise) {
    if (!(std::abs(rise) > kLevelMetres)) return;
    if (rise * trend < 0) turns.push_back(from);
    trend = rise;
  };
  for (const auto& [start, end, height] : ground.stretches) {
    const double vertex =
        height.square != 0 ? std::clamp(-height.linear / (2 * height.square), 0.0, 1.0) : 0;
    go(start, height.at(vertex) - height.at(0));
    go(start + vertex * (end - start), height.at(1) - height.at(vertex));
  }
  return turns;
}

// Part of a leg, over which the path's height changes evenly.
struct Piece {
  Profile ground;
  double start;  // Metres along the route.
  glm::dvec2 heights;
  bool followsGround;

  double heightAt(double along) const {
    return heights[0] + (ground.metres > 0 ? along / ground.metres : 0) * (heights[1] - heights[0]);
  }
  RoutePoint pointAt(double along, double height) const {
    const LatLon place = along >= ground.metres
                             ? ground.to
                             : destination(ground.from, {along, ground.bearing}, ground.on);
    return {start + along, place, height, heightAt(along) + (followsGround ? height : 0),
            followsGround};
  }
};

class Profiler {
 public:
  Profiler(const Ground& ground, const Geoid& geoid, double stepMetres, std::stop_token stop)
      : ground_(ground), geoid_(geoid), stepMetres_(stepMetres), stop_(std::move(stop)) {}

  Result<> addSegment(std::span<const Waypoint> waypoints) {
    profile.segments.emplace_back();
    if (waypoints.size() == 1) return addLeg(waypoints[0], waypoints[0]);
    for (std::size_t i = 1; i < waypoints.size(); ++i) {
      if (auto added = addLeg(waypoints[i - 1], waypoints[i]); !added) return added;
    }
    return {};
  }

  RouteProfile profile;

 private:
  Result<> addLeg(const Waypoint& from, const Waypoint& to) {
    const Course course = courseBetween(from.place, to.place, ground_.ellipsoid());
    const int count = std::max(
        1, static_cast<int>(std::ceil(course.metres / std::max(kPieceMetres, stepMetres_))));
    std::vector<Profile> grounds;
    for (int i = 1; i <= count; ++i) {
      const LatLon end = i == count
                             ? to.place
                             : destination(from.place, {course.metres * i / count, course.bearing},
                                           ground_.ellipsoid());
      auto piece = profileBetween(ground_, i == 1 ? from.place : grounds.back().to, end, stop_);
      if (!piece) return failure(piece);
      grounds.push_back(std::move(*piece));
    }
    const LegPath path(
        from, to, {grounds.front().heightAt(0), grounds.back().heightAt(grounds.back().metres)},
        geoid_);
    for (int i = 0; i < count; ++i) {
      const glm::dvec2 heights(path.heightAt(1.0 * i / count, grounds[i].from),
                               path.heightAt((i + 1.0) / count, grounds[i].to));
      const Piece piece{std::move(grounds[i]), profile.metres, heights, path.followsGround()};
      addSamples(piece);
      for (const Profile::Stretch& stretch : piece.ground.stretches) addExtremes(piece, stretch);
      profile.metres += piece.ground.metres;
    }
    return {};
  }

  void addSamples(const Piece& piece) {
    std::vector<RoutePoint>& points = profile.segments.back();
    const Profile& ground = piece.ground;
    const int steps = std::max(1, static_cast<int>(std::ceil(ground.metres / stepMetres_)));
    std::vector<double> alongs = turnsOf(ground);
    for (int step = points.empty() ? 0 : 1; step <= steps; ++step)
      alongs.push_back(step == steps ? ground.metres : ground.metres * step / steps);
    std::ranges::sort(alongs);
    for (const double along : alongs)
      points.push_back(piece.pointAt(along, ground.heightAt(along)));
  }

  void addExtremes(const Piece& piece, const Profile::Stretch& stretch) {
    if (!stretch.isKnown()) {
      profile.unknownMetres += stretch.end - stretch.start;
      return;
    }
    const Parabola<double>& height = stretch.height;
    const auto offer = [&](std::optional<RoutePoint>& best, double& least,
                           const Parabola<double>& measure) {
      const double share = troughOf(measure);
      if (!(measure.at(share) < least)) return;
      least = measure.at(share);
      best = piece.pointAt(std::lerp(stretch.start, stretch.end, share), height.at(share));
    };
    const Parabola<double> depth{-height.constant, -height.linear, -height.square};
    offer(profile.lowest, leastHeight_, height);
    offer(profile.highest, leastDepth_, depth);
    const Parabola<double> under = piece.followsGround ? Parabola<double>{} : depth;
    const double start = piece.heightAt(stretch.start);
    offer(
        profile.tightest, leastClearance_,
        {start + under.constant, piece.heightAt(stretch.end) - start + under.linear, under.square});
  }

  const Ground& ground_;
  const Geoid& geoid_;
  double stepMetres_;
  std::stop_token stop_;
  double leastHeight_ = HUGE_VAL, leastDepth_ = HUGE_VAL, leastClearance_ = HUGE_VAL;
};

}  // namespace

Result<RouteProfile> profileOfRoute(const Ground& ground, const Geoid& geoid, const Route& route,
                                    double stepMetres, const std::stop_token& stop) {
  Profiler profiler(ground, geoid, stepMetres, stop);
  for (const std::vector<Waypoint>& segment : route.segments) {
    if (segment.empty()) continue;
    if (const auto added = profiler.addSegment(segment); !added) return failure(added);
  }
  return std::move(profiler.profile);
}

}  // namespace tellurion
