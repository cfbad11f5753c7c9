#pragma once

#include "analysis/field.h"

namespace tellurion {

inline double squareMetresOf(const SightField& field, const Ellipsoid& on = kWgs84) {
  const double radius = radiusOfCurvature(field.site.lat, Degrees(45), on);
  const auto capOf = [&](double metres) {
    return 2 * std::pow(radius * std::sin(metres / radius / 2), 2);
  };
  return std::min(field.sweep.radians(), 2 * std::numbers::pi) *
         std::abs(capOf(field.outerMetres) - capOf(field.innerMetres));
}

// What of a field is neither visible nor hidden. Whole cells never fill a field exactly, so a rest
// under about a quarter of those on its rim counts as none.
inline double unknownSquareMetresIn(const SightField& field, double knownSquareMetres,
                                    double cellMetres, const Ellipsoid& on = kWgs84) {
  const double rest = squareMetresOf(field, on) - knownSquareMetres;
  return rest > 1.5 * field.outerMetres * cellMetres ? rest : 0;
}

}  // namespace tellurion
