#include "render/drape/ring_bins.h"

#include <algorithm>

#include "geo/geodesic.h"

namespace tellurion {
namespace {

constexpr double kPi = std::numbers::pi;
// A patch stands in for geodesics if it is this close to them. Larger ones are not worth trying.
constexpr double kPatchErrorPixels = 0.03;
constexpr double kLargestPatchRadians = 0.1568;
// A straight edge's dashes are those of a circle of this many periods to the radian.
constexpr double kStraightPeriods = 1e3;

// Of the ellipsoid's curvature.
double leastRadiusOf(const Ellipsoid& on) {
  return on.polarRadius() * (1 - on.flattening);
}

// An edge in the plane where a place stands at its range and bearing from the centre.
struct Bound {
  double radius = 0;     // Of a circle, or 0 for a line through the centre.
  double sign = 1;       // Negative if the inside of a circle is outside the ring.
  glm::dvec2 inward{0};  // Across a line.
  bool widens = false;   // The ring holds what any such bound holds, in place of all.

  double inside(glm::dvec2 at) const {
    return radius > 0 ? sign * (radius - glm::length(at)) : glm::dot(inward, at);
  }
  // Of the same sign, and smooth at the circle's middle too, which may be the antipode.
  double smooth(glm::dvec2 at, double toAntipode) const {
    if (radius == 0) return inside(at);
    const double both = radius + glm::length(at);
    return inside(at) * (radius < toAntipode / 2 ? both : std::max(2 * toAntipode - both, 1.0));
  }
};

glm::dvec2 towards(double bearingRadians) {
  return {std::sin(bearingRadians), std::cos(bearingRadians)};
}

// Those that widen come first.
std::vector<Bound> boundsOf(const scene::Ring& ring) {
  std::vector<Bound> bounds;
  if (ring.sweep.degrees < 360) {
    const double bearing = ring.bearing.radians();
    const double turn = ring.sweep.radians() / 2 - kPi / 2;
    // The third cuts off the spike that the outlines of two sides would make behind the centre.
    for (const double inward : {bearing + turn, bearing - turn, bearing}) {
      bounds.push_back({.inward = towards(inward), .widens = ring.sweep.degrees > 180});
    }
  }
  bounds.push_back({ring.outerMetres});
  if (ring.innerMetres > 0) bounds.push_back({ring.innerMetres, -1});
  return bounds;
}

class RingBinner {
 public:
  RingBinner(const scene::Ring& ring, LatLon centre, const Paint& paint, const CellGrid& grid,
             Bins& bins, const EntryStart& start)
      : bounds_(boundsOf(ring)),
        centre_(centre),
        centrePoint_(uvInTile(grid.key, centre) * static_cast<double>(grid.side)),
        paint_(paint),
        grid_(grid),
        bins_(bins),
        start_(start),
        cellMetres_(grid.pixelMetres / grid.pixel),
        toAntipode_(kPi * (grid.on.equatorialRadius + grid.on.polarRadius()) / 2) {}

  using Patch = Quadratic<glm::dvec2>;

  // Divides a square of cells until it is inside, outside or one cell.
  void visit(glm::ivec2 corner, int size, const Patch* patch) {
    const SamplePatch whole{glm::dvec2(corner) + size / 2.0, size / 2.0};
    // A cap's cells are sheared.
    const double toCorner = whole.radius * (grid_.key.face == Face::kMercator ? 1.42 : 2);
    const std::optional<unsigned> crossing = boundsWithin(
        (toCorner + paint_.reach() * grid_.reach) * cellMetres_, planeAt(whole.centre, patch));
    if (!crossing) return;
    if (*crossing == 0) return addInside(corner, size);
    if (size == 1) return addCell(corner, *crossing, patch);

    const std::optional<Patch> own = patch ? std::nullopt : planeOver(corner, size);
    const int half = size / 2;
    for (const glm::ivec2 quarter : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
      visit(corner + quarter * half, half, own ? &*own : patch);
    }
  }

 private:
  glm::dvec2 planeAt(glm::dvec2 point, const Patch* patch) const {
    if (patch) return (*patch)(point);
    const Course course = courseBetween(centre_, grid_.placeAt(point), grid_.on);
    return course.metres * towards(course.bearing.radians());
  }

  Patch fitted(const SamplePatch& stencil, const Patch* patch) const {
    return patch ? *patch : Patch::fit([&](glm::dvec2 p) { return planeAt(p, nullptr); }, stencil);
  }

  std::optional<Patch> planeOver(glm::ivec2 corner, int size) const {
    if (size * cellMetres_ > kLargestPatchRadians * grid_.on.equatorialRadius) return std::nullopt;
    return patchOver([&](glm::dvec2 p) { return planeAt(p, nullptr); }, grid_, corner, size,
                     kPatchErrorPixels * grid_.pixelMetres);
  }

  // A bit for each bound that matters within a range of a point. Nothing if all that is outside.
  std::optional<unsigned> boundsWithin(double metres, glm::dvec2 at) const {
    // Far from the centre the plane is stretched sideways, without limit at the antipode.
    const double angle = std::min((glm::length(at) + metres) / leastRadiusOf(grid_.on), kPi);
    const double sideways = angle < 0.1 ? metres * 1.002 : metres * angle / std::sin(angle);
    unsigned narrowing = 0, widening = 0;
    bool widened = false;
    for (unsigned i = 0; i < bounds_.size(); ++i) {
      const Bound& bound = bounds_[i];
      const double inside = bound.inside(at);
      if (std::abs(inside) <= (bound.radius > 0 ? metres : sideways)) {
        (bound.widens ? widening : narrowing) |= 1U << i;
      } else if (bound.widens) {
        widened |= inside > 0;
      } else if (inside < 0) {
        return std::nullopt;
      }
    }
    if (widened) return narrowing;
    if (bounds_[0].widens && widening == 0) return std::nullopt;
    return narrowing | widening;
  }

  void addInside(glm::ivec2 corner, int size) {
    if (!start_) return bins_.addWash(corner, glm::ivec2(size), paint_.fill);
    for (int i = 0; i < size * size; ++i)
      addCell(corner + glm::ivec2(i % size, i / size), 0, nullptr);
  }

  void addCell(glm::ivec2 cell, unsigned crossing, const Patch* patch) {
    const glm::dvec2 middle = glm::dvec2(cell) + 0.5;
    forEachSmoothPart(grid_, cell, [&](SamplePatch stencil, int flags) {
      // A ring far smaller than a cell would drown in the error of a fit made beside it.
      if (grid_.key.face == Face::kMercator && glm::distance(middle, centrePoint_) < 1.5) {
        stencil.centre = centrePoint_;
      }
      if (start_) start_(cell, stencil);
      bool first = true;
      for (unsigned i = 0; i < bounds_.size(); ++i) {
        if ((crossing >> i & 1) == 0) continue;
        const Bound& bound = bounds_[i];
        const auto field =
            Quadratic<double>::fit(
                [&](glm::dvec2 p) { return bound.smooth(planeAt(p, patch), toAntipode_); }, stencil)
                .about(middle);
        const double size = std::abs(field.x) + std::abs(field.y) + std::abs(field.xx);
        addBound(bins_, field, 1 / std::max(size, 1e-30), bound.widens && !first);
        if (paint_.pattern != glsl::kSolid) addPhase(bound, fitted(stencil, patch).about(middle));
        first = false;
      }
      bins_.endEntry(cell, paint_, flags | glsl::kBounded);
    });
  }

  // The phase at a pixel is start + rate × atan(onward, outward), where both are linear in the
  // pixel, and onward is 0 at the cell's centre. The texels: outward and start; onward and rate.
  void addPhase(const Bound& bound, const Patch& plane) {
    const double period = paint_.period() * grid_.pixelMetres;
    const auto across = [](glm::dvec2 v) { return glm::dvec2(-v.y, v.x); };
    const auto along = [&](glm::dvec2 axis) {
      return glm::dvec3(glm::dot(axis, plane.constant), glm::dot(axis, plane.x),
                        glm::dot(axis, plane.y));
    };
    if (bound.radius == 0) {
      const glm::dvec3 periods = along(across(bound.inward)) / period;
      bins_.addTexel({1, 0, 0, glm::fract(periods.x)});
      bins_.addTexel({periods / kStraightPeriods, kStraightPeriods});
      return;
    }
    const double body = grid_.on.equatorialRadius;
    const double girth = 2 * kPi * body * std::abs(std::sin(bound.radius / body));
    const double rate = std::max(std::round(girth / period), 1.0) / (2 * kPi);
    const double angle = std::atan2(plane.constant.y, plane.constant.x);
    const glm::dvec2 outward = glm::dvec2(std::cos(angle), std::sin(angle)) / bound.radius;
    bins_.addTexel({along(outward), glm::fract(angle * rate)});
    bins_.addTexel({along(across(outward)), rate});
  }

  std::vector<Bound> bounds_;
  LatLon centre_;
  glm::dvec2 centrePoint_;
  const Paint& paint_;
  const CellGrid& grid_;
  Bins& bins_;
  const EntryStart& start_;
  double cellMetres_;  // At most.
  double toAntipode_;  // Nearly.
};

}  // namespace

ChartBox boxAround(LatLon centre, double metres, const Ellipsoid& on) {
  const double angle = metres / leastRadiusOf(on);
  const double lat = centre.lat.radians();
  const double aside =
      std::abs(lat) + angle < kPi / 2 ? std::asin(std::sin(angle) / std::cos(lat)) : kPi;
  const auto corner = [&](double sign) {
    return onChart(Face::kMercator,
                   {Latitude::fromRadians(std::clamp(lat - sign * angle, -kPi / 2, kPi / 2)),
                    Longitude::fromRadians(centre.lon.radians() + sign * aside)});
  };
  return {corner(-1), corner(1)};
}

void binRing(const scene::Ring& ring, LatLon centre, const Paint& paint, const CellGrid& grid,
             Bins& bins, const EntryStart& start) {
  if (ring.outerMetres <= 0) return;
  RingBinner(ring, centre, paint, grid, bins, start).visit({0, 0}, grid.side, nullptr);
}

}  // namespace tellurion
