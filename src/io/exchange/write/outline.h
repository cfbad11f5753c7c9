// An item's geometry, as a format can hold it.
#pragma once

#include "geo/geoid.h"
#include "io/exchange/feature.h"
#include "scene/scene.h"

namespace tellurion {

// What a format can hold.
struct Dialect {
  Datum datum = Datum::kSeaLevel;
  bool someHeights = false;    // Vertices with heights may stand among ones without.
  bool heightColumn = false;   // A point's height is a property.
  bool measuredTimes = false;  // Times are the coordinate M.
  bool mixtures = true;        // One feature may have points, lines and areas.
  bool forGps = false;         // It has no areas, and a point stands alone. Nothing is cut.
  bool forEarth = false;       // It has styles, folders, pictures and heights above ground.
  std::size_t longestText = std::string::npos;
};

struct Outline {
  std::optional<scene::Figure> source;  // What it was made from, if the import could not tell.
  bool aloft = false;                   // Its heights count, for Google Earth.
  bool extruded = false;
  bool lostHeights = false;
};

// `centre` is that of a ring, or else the item's position. `geoid` is called only if needed.
Outline outlineOf(const scene::Item& item, const scene::Position& centre, const Dialect& dialect,
                  const Ellipsoid& on, const std::function<const Geoid&()>& geoid,
                  Geometry& geometry);

// A scene may hold what is half drawn: an area of under three vertices becomes a line, and empty
// parts go. Longitudes come within 180°.
void mend(scene::Figure& figure);

bool isGpsRoute(const scene::Item& item);

}  // namespace tellurion
