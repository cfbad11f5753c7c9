// Coordinate systems on any body.
#pragma once

#include <string>
#include <string_view>

#include "astro/solar_system.h"
#include "terrain/body.h"

namespace tellurion {

// As GridMapping takes them. Each names its body, so that a file opens there again.
std::string geographicCrsOf(const Body& body);
std::string mercatorCrsOf(const Body& body);  // That of the tiles.
// The plane that touches the ellipsoid there (EPSG method 9840).
std::string orthographicCrsOf(const Body& body, LatLon middle);

// The body that a coordinate system is for: one that `names` mention and that has about the size of
// `figure`, or else the nearest to that size, within 1%. Null if there is none.
const astro::CelestialBody* bodyOfCrs(const astro::SolarSystem& system, std::string_view names,
                                      const Ellipsoid& figure);

}  // namespace tellurion
