#include "analysis/sight.h"

namespace tellurion {

double radiusOfCurvature(Latitude lat, Degrees bearing, const Ellipsoid& on) {
  const double squared = on.flattening * (2 - on.flattening);
  const double primeVertical =
      on.equatorialRadius / std::sqrt(1 - squared * std::pow(std::sin(lat.radians()), 2));
  const double northward = std::cos(lat.radians()) * std::cos(bearing.radians());
  return primeVertical / (1 + squared / (1 - squared) * northward * northward);
}

}  // namespace tellurion
