#include "scene/geometry/footprint.h"

#include <algorithm>

#include "geo/ellipsoid.h"
#include "geo/geodesic.h"
#include "scene/figures.h"

namespace tellurion::scene {
namespace {

double meanRadiusOf(const Ellipsoid& on) {
  return (2 * on.equatorialRadius + on.polarRadius()) / 3;
}

// A disc of this radius is a little smaller than a hemisphere, wherever it is.
double nearlyHemisphereOf(const Ellipsoid& on) {
  return 9'950'000 * on.polarRadius() / kWgs84.polarRadius();
}

// A dome's ranges are chords.
double groundMetres(const Ring& ring, double range, const Ellipsoid& on) {
  if (ring.form == Ring::Form::kDome)
    range = 2 * meanRadiusOf(on) * std::asin(std::min(range / (2 * meanRadiusOf(on)), 1.0));
  // Up to here every geodesic is the shortest way, and a circle is a simple loop.
  return std::min(range, std::numbers::pi * on.polarRadius());
}

struct Outliner {
  LatLon centre;
  double tolerance;
  Ellipsoid on;
  Path path;

  // From `start` to `start + sweep`, which for a whole circle is left out.
  void addArc(double radius, double start, double sweep) {
    if (radius == 0) return path.push_back({centre});
    // A chord of the angle a sags by R sin(r/R) cos(r/R) a² / 8.
    const double angle = std::sqrt(7 * tolerance / std::min(radius, meanRadiusOf(on) / 2));
    const double step = std::min(Degrees::fromRadians(angle).degrees, 5.0);
    const int steps = static_cast<int>(std::ceil(std::abs(sweep) / step));
    for (int i = 0; i <= steps - (std::abs(sweep) == 360 ? 1 : 0); ++i) {
      path.push_back({destination(centre, {radius, Degrees(start + sweep * i / steps)}, on)});
    }
  }

  // An edge that is nearly half the globe long could run any way round.
  void addSpoke(double from, double to, double bearing) {
    if (std::abs(to - from) > meanRadiusOf(on))
      path.push_back({destination(centre, {(from + to) / 2, Degrees(bearing)}, on)});
  }
};

Polygon areaOf(const Footprint& print, LatLon centre, double tolerance, const Ellipsoid& on) {
  Outliner outer{centre, tolerance, on}, hole{centre, tolerance, on};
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

Footprint::Footprint(const Ring& ring, const Ellipsoid& on)
    : inner(groundMetres(ring, ring.innerMetres, on)),
      outer(groundMetres(ring, ring.outerMetres, on)),
      start(ring.sweep.degrees >= 360 ? 0 : ring.bearing.degrees - ring.sweep.degrees / 2),
      sweep(std::min(ring.sweep.degrees, 360.0)) {}

bool Footprint::spans(Degrees bearing) const {
  return std::abs(std::remainder(bearing.degrees - start - sweep / 2, 360)) <= sweep / 2;
}

double rangeFor(const Ring& ring, double groundMetres, const Ellipsoid& on) {
  if (ring.form != Ring::Form::kDome) return groundMetres;
  return 2 * meanRadiusOf(on) * std::sin(groundMetres / (2 * meanRadiusOf(on)));
}

Figure figureOf(const Ring& ring, LatLon centre, double toleranceMetres, const Ellipsoid& on) {
  Footprint print(ring, on);
  Figure figure;
  if (print.outer <= 0 || print.sweep <= 0) return figure;
  const int wedges =
      print.outer > nearlyHemisphereOf(on) ? static_cast<int>(std::ceil(print.sweep / 90)) : 1;
  print.sweep /= wedges;
  for (int i = 0; i < wedges; ++i, print.start += print.sweep) {
    figure.areas.push_back(areaOf(print, centre, std::max(toleranceMetres, 1e-3), on));
  }
  return figure;
}

}  // namespace tellurion::scene
