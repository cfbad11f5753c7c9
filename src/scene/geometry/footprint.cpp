#include "scene/geometry/footprint.h"

#include <algorithm>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "scene/figures.h"

namespace tellurion::scene {
namespace {

constexpr double kMeanRadius = 6'371'008.8;
// Up to here every geodesic is the shortest way, and a circle is a simple loop.
constexpr double kFarthest = std::numbers::pi * kWgs84.polarRadius();
// A disc of this radius is a little smaller than a hemisphere, wherever it is.
constexpr double kNearlyHemisphere = 9'950'000;

// A dome's ranges are chords.
double groundMetres(const Ring& ring, double range) {
  if (ring.form == Ring::Form::kDome)
    range = 2 * kMeanRadius * std::asin(std::min(range / (2 * kMeanRadius), 1.0));
  return std::min(range, kFarthest);
}

struct Outliner {
  LatLon centre;
  double tolerance;
  Path path;

  // From `start` to `start + sweep`, which for a whole circle is left out.
  void addArc(double radius, double start, double sweep) {
    if (radius == 0) return path.push_back({centre});
    // A chord of the angle a sags by R sin(r/R) cos(r/R) a² / 8.
    const double angle = std::sqrt(7 * tolerance / std::min(radius, kMeanRadius / 2));
    const double step = std::min(Degrees::fromRadians(angle).degrees, 5.0);
    const int steps = static_cast<int>(std::ceil(std::abs(sweep) / step));
    for (int i = 0; i <= steps - (std::abs(sweep) == 360 ? 1 : 0); ++i) {
      path.push_back({destination(centre, {radius, Degrees(start + sweep * i / steps)})});
    }
  }

  // An edge that is nearly half the globe long could run any way round.
  void addSpoke(double from, double to, double bearing) {
    if (std::abs(to - from) > kMeanRadius)
      path.push_back({destination(centre, {(from + to) / 2, Degrees(bearing)})});
  }
};

Polygon areaOf(const Footprint& print, LatLon centre, double tolerance) {
  Outliner outer{centre, tolerance}, hole{centre, tolerance};
  outer.addArc(print.outer, print.start, print.sweep);
  if (!print.isWhole()) {
    outer.addSpoke(print.outer, print.inner, print.start + print.sweep);
    outer.addArc(print.inner, print.start + print.sweep, -print.sweep);
    outer.addSpoke(print.inner, print.outer, print.start);
  } else if (print.inner > 0) {
    hole.addArc(print.inner, print.start, -print.sweep);
    return {std::move(outer.path), {std::move(hole.path)}};
  }
  return {std::move(outer.path)};
}

}  // namespace

Footprint::Footprint(const Ring& ring)
    : inner(groundMetres(ring, ring.innerMetres)),
      outer(groundMetres(ring, ring.outerMetres)),
      start(ring.sweep.degrees >= 360 ? 0 : ring.bearing.degrees - ring.sweep.degrees / 2),
      sweep(std::min(ring.sweep.degrees, 360.0)) {}

bool Footprint::spans(Degrees bearing) const {
  return std::abs(std::remainder(bearing.degrees - start - sweep / 2, 360)) <= sweep / 2;
}

double rangeFor(const Ring& ring, double groundMetres) {
  if (ring.form != Ring::Form::kDome) return groundMetres;
  return 2 * kMeanRadius * std::sin(groundMetres / (2 * kMeanRadius));
}

Figure figureOf(const Ring& ring, LatLon centre, double toleranceMetres) {
  Footprint print(ring);
  Figure figure;
  if (print.outer <= 0 || print.sweep <= 0) return figure;
  const int wedges =
      print.outer > kNearlyHemisphere ? static_cast<int>(std::ceil(print.sweep / 90)) : 1;
  print.sweep /= wedges;
  for (int i = 0; i < wedges; ++i, print.start += print.sweep) {
    figure.areas.push_back(areaOf(print, centre, std::max(toleranceMetres, 1e-3)));
  }
  return figure;
}

}  // namespace tellurion::scene
