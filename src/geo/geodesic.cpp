#include "geo/geodesic.h"

#include "geo/geodesic_solver.h"

namespace tellurion {

Course courseBetween(LatLon from, LatLon to, const Ellipsoid& on) {
  Course course{};
  double finalBearing = 0;
  geodesicsOn(on).Inverse(from.lat.degrees, from.lon.degrees, to.lat.degrees, to.lon.degrees,
                          course.metres, course.bearing.degrees, finalBearing);
  return course;
}

LatLon destination(LatLon from, Course course, const Ellipsoid& on) {
  LatLon to;
  geodesicsOn(on).Direct(from.lat.degrees, from.lon.degrees, course.bearing.degrees, course.metres,
                         to.lat.degrees, to.lon.degrees);
  return to;
}

}  // namespace tellurion
