#include "engine/analysis/ray_hit.h"

#include "analysis/profile.h"
#include "engine/analysis/height_sources.h"
#include "engine/analysis/world_ground.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

// No ground on the Earth, and none on any other body, is higher.
constexpr double kHighestOnEarth = 9000, kHighestAnywhere = 30'000;
// The ray is followed in legs, each over a ground of its own, so that far from a fine DEM no work
// is done at its resolution.
constexpr double kLegMetres = 8000;
// Between knots the ray's height is taken as linear along the ground, which is good to 0.1 mm.
constexpr int kKnots = 128;

// A point of the ray.
struct Knot {
  double metres;  // From its origin.
  double along;   // The leg's profile.
  double height;  // Above sea level.
};

// The first u in [0, 1] at which it is 0 or less.
std::optional<double> firstRoot(const Parabola<double>& gap) {
  if (gap.constant <= 0) return 0;
  const double discriminant = gap.linear * gap.linear - 4 * gap.square * gap.constant;
  if (discriminant < 0) return std::nullopt;
  // The form that does not cancel, and that holds for a straight line too.
  const double divisor = std::sqrt(discriminant) - gap.linear;
  if (divisor < 2 * gap.constant) return std::nullopt;
  return 2 * gap.constant / divisor;
}

class Leg {
 public:
  Leg(const Body& body, const Ray& ray, double start, double end) : body_(body), ray_(ray) {
    const Ellipsoid& on = body.ellipsoid;
    Ecef foot{};
    for (int i = 0; i <= kKnots; ++i) {
      const double metres = std::lerp(start, end, 1.0 * i / kKnots);
      const Geodetic point = on.toGeodetic(ray.at(metres));
      const Ecef earlier = std::exchange(foot, on.toEcef({point.place}));
      knots_[i] = {metres, i == 0 ? 0 : knots_[i - 1].along + glm::distance(earlier, foot),
                   body.geoid.toMsl(point.height, point.place).metres};
      (i == 0 ? from_ : to_) = point.place;
    }
  }

  // Nothing if no input has heights there.
  Result<std::optional<std::pair<SharedGround, Profile>>> groundOf(const World& world,
                                                                   bool builtIn) const {
    const std::array discs{Disc{from_, metresAlong()}};
    const auto ground = groundAround(world, discs, {.builtInEarth = builtIn, .threads = 1});
    if (!ground) {
      const auto sources = sourcesTouching(world, discs, builtIn);
      if (sources && sources->empty()) return std::nullopt;
      return failure(ground);
    }
    return profileBetween(**ground, from_, to_).map([&](Profile profile) {
      return std::optional(std::pair(*ground, std::move(profile)));
    });
  }

  double metresAlong() const { return knots_.back().along; }
  LatLon placeAt(double along) const {
    const Ellipsoid& on = body_.ellipsoid;
    return destination(from_, {along, courseBetween(from_, to_, on).bearing}, on);
  }

  // Over the part of the ground from `start` to `end`.
  double lowestBetween(double start, double end) const {
    double lowest = HUGE_VAL;
    for (int i = 0; i < kKnots; ++i) {
      if (knots_[i + 1].along >= start && knots_[i].along <= end)
        lowest = std::min({lowest, knots_[i].height, knots_[i + 1].height});
    }
    return lowest;
  }

  // Metres along the ray to its first hit on a stretch, or on what of it is from `start` to `end`.
  std::optional<double> hitOn(const Profile::Stretch& stretch, double start, double end) const {
    const double length = stretch.end - stretch.start;
    const auto first = std::ranges::lower_bound(knots_, start, {}, &Knot::along);
    for (auto i = std::clamp<std::ptrdiff_t>(first - knots_.begin(), 1, kKnots);
         i <= kKnots && (knots_[i - 1].along <= end); ++i) {
      const Knot &near = knots_[i - 1], &far = knots_[i];
      // An upright ray goes nowhere on the ground.
      const double span = far.along - near.along;
      const double low = span > kUpright ? std::clamp((start - near.along) / span, 0.0, 1.0) : 0;
      const double high = span > kUpright ? std::clamp((end - near.along) / span, 0.0, 1.0) : 1;
      const auto gapAt = [&](double share) {
        const double along = std::lerp(near.along, far.along, share);
        const double u = length > 0 ? std::clamp((along - stretch.start) / length, 0.0, 1.0) : 0;
        return std::lerp(near.height, far.height, share) - stretch.height.at(u);
      };
      const auto gap = Parabola<double>::through(gapAt(low), gapAt((low + high) / 2), gapAt(high));
      if (const auto u = firstRoot(gap))
        return std::lerp(near.metres, far.metres, std::lerp(low, high, *u));
    }
    return std::nullopt;
  }

  RayHit hitAt(double metres, bool known) const {
    const Geodetic point = body_.ellipsoid.toGeodetic(ray_.at(metres));
    return {metres, point, body_.geoid.toMsl(point.height, point.place), known};
  }

 private:
  static constexpr double kUpright = 1e-7;

  const Body& body_;
  const Ray& ray_;
  LatLon from_, to_;
  std::array<Knot, kKnots + 1> knots_{};
};

class Caster {
 public:
  Caster(const World& world, bool builtIn)
      : world_(world),
        builtIn_(builtIn),
        bare_{.body = world.body, .layers = world.layers, .system = world.system} {}

  Result<std::optional<RayHit>> follow(const Leg& leg) {
    const auto own = leg.groundOf(world_, /*builtIn=*/false);
    if (!own) return failure(own);
    // The last knot and the end of a profile differ by rounding.
    const double beyond = leg.metresAlong() + 1;
    if (!*own) return followOutside(leg, 0, beyond, /*inVoid=*/false);
    const auto& [ground, profile] = **own;
    for (const Profile::Stretch& stretch : profile.stretches) {
      const double end = &stretch == &profile.stretches.back() ? beyond : stretch.end;
      if (stretch.isKnown()) {
        if (const auto hit = leg.hitOn(stretch, stretch.start, end)) return leg.hitAt(*hit, known_);
        continue;
      }
      const bool inVoid = ground->covers(leg.placeAt((stretch.start + stretch.end) / 2));
      if (auto hit = followOutside(leg, stretch.start, end, inVoid); !hit || *hit) return hit;
    }
    return std::nullopt;
  }

  double highest() const { return world_.body.isEarth() ? kHighestOnEarth : kHighestAnywhere; }

 private:
  Result<std::optional<RayHit>> followOutside(const Leg& leg, double start, double end,
                                              bool inVoid) {
    if ((inVoid || !builtIn_) && leg.lowestBetween(start, end) < highest()) known_ = false;
    if (!builtIn_) return std::nullopt;
    const auto base = leg.groundOf(bare_, /*builtIn=*/true);
    if (!base) return failure(base);
    if (!*base) return std::nullopt;
    const Profile& profile = (*base)->second;
    for (const Profile::Stretch& stretch : profile.stretches) {
      const double last = &stretch == &profile.stretches.back() ? end : std::min(stretch.end, end);
      if (stretch.start > end || last < start) continue;
      if (!stretch.isKnown()) {
        known_ = false;
      } else if (const auto hit = leg.hitOn(stretch, std::max(stretch.start, start), last)) {
        return leg.hitAt(*hit, known_);
      }
    }
    return std::nullopt;
  }

  const World& world_;
  bool builtIn_;
  World bare_;  // Without inputs, so that the built-in ground keeps its own grid.
  bool known_ = true;
};

}  // namespace

Result<std::optional<RayHit>> castOnGround(const World& world, const Ray& ray, bool builtIn) {
  Caster caster(world, builtIn);
  const Ellipsoid& on = world.body.ellipsoid;
  constexpr double kGeoidAndSlack = 200;
  const EllipsoidHeight ceiling(caster.highest() + kGeoidAndSlack);
  double start = 0;
  if (on.toGeodetic(ray.origin).height > ceiling) {
    const std::optional<double> entry = on.intersect(ray, ceiling);
    if (!entry) return std::nullopt;
    start = *entry;
  }
  const double size = std::min(sizeAgainstEarth(on), 1.0);
  const double length = kLegMetres * std::sqrt(size);
  const double floor = -std::min(kHighestAnywhere, on.polarRadius() / 2);
  for (;; start += length) {
    auto hit = caster.follow(Leg(world.body, ray, start, start + length));
    if (!hit || *hit) return hit;
    const Geodetic end = on.toGeodetic(ray.at(start + length));
    const bool rising = glm::dot(upAt(end.place), ray.direction) > 0;
    if ((rising && end.height > ceiling) || end.height.metres < floor) return std::nullopt;
  }
}

}  // namespace tellurion
