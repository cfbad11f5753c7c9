// What lies at a place on the ground. Symbols are picked in pixels, by the renderer.
#pragma once

#include "scene/scene.h"

namespace tellurion::scene {

// These are right at the poles and across the antimeridian.
bool contains(const Polygon& area, LatLon place, const Ellipsoid& on = kWgs84);
bool contains(const Figure& figure, LatLon place, const Ellipsoid& on = kWgs84);
bool contains(const Ring& ring, LatLon centre, LatLon place, const Ellipsoid& on = kWgs84);

// To the nearest point of the path. Infinite if it is empty.
double metresTo(const Path& path, bool closed, LatLon place, const Ellipsoid& on = kWgs84);

// The topmost overlay or trail that is shown and not locked. A line or an outline within
// `toleranceMetres` comes before any fill, so that what shows through an area can be picked. An
// area with a transparent fill is picked only by its outline. Null if there is none.
ItemPtr pickOverlay(const Scene& scene, LatLon place, double toleranceMetres, Time time);

// The items, shown and not locked, whose positionAt passes `test`, from the bottom up: for a box
// on the screen. A drawing also counts if one of its vertices passes.
enum class Among : std::uint8_t { kAll, kOverlays };
std::vector<Id> selectItems(const Scene& scene, Time time,
                            const std::function<bool(const Position&)>& test,
                            Among among = Among::kAll);

}  // namespace tellurion::scene
