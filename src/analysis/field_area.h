#pragma once

#include "analysis/field.h"

namespace tellurion {

// What of a field is neither visible nor hidden. Whole cells never fill a field exactly, so a rest
// under about a quarter of those on its rim counts as none.
inline double unknownSquareMetresIn(const SightField& field, double knownSquareMetres,
                                    double cellMetres) {
  const double radius = radiusOfCurvature(field.site.lat, Degrees(45));
  const auto cap = [&](double metres) {
    return 2 * std::pow(radius * std::sin(metres / radius / 2), 2);
  };
  const double whole = std::min(field.sweep.radians(), 2 * std::numbers::pi) *
                       (cap(field.outerMetres) - cap(field.innerMetres));
  const double rest = whole - knownSquareMetres;
  return rest > 1.5 * field.outerMetres * cellMetres ? rest : 0;
}

}  // namespace tellurion
