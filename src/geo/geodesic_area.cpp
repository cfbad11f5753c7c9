#include "geo/geodesic_area.h"

#include <GeographicLib/PolygonArea.hpp>

#include "geo/geodesic_solver.h"

namespace tellurion {

double enclosedSquareMetres(std::span<const LatLon> loop, const Ellipsoid& on) {
  GeographicLib::PolygonArea polygon(geodesicsOn(on));
  for (const LatLon place : loop) polygon.AddPoint(place.lat.degrees, place.lon.degrees);
  double perimeter = 0, area = 0;
  polygon.Compute(/*reverse=*/false, /*sign=*/true, perimeter, area);
  return std::abs(area);
}

}  // namespace tellurion
