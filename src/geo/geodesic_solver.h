#pragma once

#include <GeographicLib/Geodesic.hpp>

#include "geo/ellipsoid.h"

namespace tellurion {

// It stands until this thread asks for another ellipsoid's. Making one costs as much as a solution.
inline const GeographicLib::Geodesic& geodesicsOn(const Ellipsoid& ellipsoid) {
  if (ellipsoid == kWgs84) return GeographicLib::Geodesic::WGS84();
  thread_local GeographicLib::Geodesic kept = GeographicLib::Geodesic::WGS84();
  if (Ellipsoid{kept.EquatorialRadius(), kept.Flattening()} != ellipsoid) {
    kept = GeographicLib::Geodesic(ellipsoid.equatorialRadius, ellipsoid.flattening);
  }
  return kept;
}

}  // namespace tellurion
