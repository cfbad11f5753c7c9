// The Web Mercator square, in whole units of 3.7 cm at the equator.
#pragma once

#include "geo/coordinates.h"
#include "vector/geometry.h"

namespace tellurion {

inline constexpr int kWorldBits = 30;
inline constexpr int kWorldUnits = 1 << kWorldBits;
inline constexpr Envelope kWholeWorld{Vertex(0), Vertex(kWorldUnits)};

// Longitudes and latitudes.
using DegreePath = std::vector<glm::dvec2>;

// Latitudes past the square's edge are moved onto it.
Vertex vertexAt(glm::dvec2 degrees);
LatLon placeOf(Vertex vertex);

// Appends some points, a line, or an outer ring and its holes, cut at the antimeridian. A step of
// over `longestStep` degrees of longitude goes the short way round. A ring that circles a pole
// encloses it.
void project(Shape shape, std::vector<DegreePath> parts, double longestStep,
             std::vector<Path>& paths);

}  // namespace tellurion
