#include "geo/geodesic.h"

#include <GeographicLib/Geodesic.hpp>

namespace tellurion {

Course courseBetween(LatLon from, LatLon to) {
  Course course{};
  double finalBearing = 0;
  GeographicLib::Geodesic::WGS84().Inverse(from.lat.degrees, from.lon.degrees, to.lat.degrees,
                                           to.lon.degrees, course.metres, course.bearing.degrees,
                                           finalBearing);
  return course;
}

LatLon destination(LatLon from, Course course) {
  LatLon to;
  GeographicLib::Geodesic::WGS84().Direct(from.lat.degrees, from.lon.degrees,
                                          course.bearing.degrees, course.metres, to.lat.degrees,
                                          to.lon.degrees);
  return to;
}

}  // namespace tellurion
