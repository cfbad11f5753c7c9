// Measurements on the ellipsoid, whatever the terrain. scene/paths.h has a path's length.
#pragma once

#include "scene/paths.h"
#include "scene/scene.h"

namespace tellurion::scene {

// Less its holes.
double squareMetresOf(const Polygon& area, const Ellipsoid& on = kWgs84);
// With its holes.
double perimeterOf(const Polygon& area, const Ellipsoid& on = kWgs84);

// In metres and square metres. What an item does not have is 0.
struct Measures {
  double length = 0;  // Of its lines, or else of its track.
  double area = 0, perimeter = 0;
};
Measures measuresOf(const Scene& scene, const Item& item, Time time);

// At `from`, clockwise from 0 to under 360.
struct Bearings {
  Degrees fromTrueNorth;
  Degrees fromGridNorth;  // Of the UTM zone there, or of UPS near a pole. Elsewhere, true north.
};
Bearings bearingsBetween(LatLon from, LatLon to, const Ellipsoid& on = kWgs84);

}  // namespace tellurion::scene
