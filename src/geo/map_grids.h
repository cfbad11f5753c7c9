// The grids printed on maps: UTM, its polar counterpart UPS, and the British National Grid.
#pragma once

#include <optional>
#include <string>

#include "geo/coordinates.h"

namespace tellurion {

struct GridPoint {
  double easting = 0, northing = 0;  // Metres, with the grid's false origin.
  bool operator==(const GridPoint&) const = default;
};

struct UtmZone {
  int number = 0;  // 1 to 60, or 0 for UPS.
  bool north = true;
  bool operator==(const UtmZone&) const = default;
};

// With the exceptions for Norway and Svalbard. UPS lies north of 84°N and south of 80°S.
UtmZone utmZoneAt(LatLon place);

// Both continue smoothly outside the zone, good to 5 nm within 3,900 km of its meridian.
GridPoint toUtm(LatLon place, UtmZone zone);
LatLon fromUtm(GridPoint point, UtmZone zone);

// The square that holds the place, as "32T PT 78540 36720". `digits` is the count in each of its
// two numbers, from 0 (100 km) to 5 (1 m).
std::string mgrsOf(LatLon place, int digits = 5);

// Both include the shift between WGS84 and OSGB36, good to 5 m in Great Britain, and continue
// smoothly around it.
GridPoint toBritishGrid(LatLon place);
LatLon fromBritishGrid(GridPoint point);

// Within the 700 × 1,300 km that the Ordnance Survey maps.
bool isOnBritishGrid(GridPoint point);

// As mgrsOf: "NY 21550 07210". Nothing off the grid.
std::optional<std::string> britishReferenceOf(GridPoint point, int digits = 5);

}  // namespace tellurion
