// The outlines of shapes, which drawing, picking and exporting share.
#pragma once

#include "geo/bounds.h"
#include "scene/scene.h"

namespace tellurion::scene {

// What a drawing stands for: a corridor or an arrow as areas, a sector grid as an area for each
// cell, row by row. Vertices are joined by geodesics.
Figure figureOf(const Drawing& drawing, const Ellipsoid& on = kWgs84);

// A ring's footprint, whose edges stray from it by under `toleranceMetres`. Past a hemisphere it is
// cut into several areas.
Figure figureOf(const Ring& ring, LatLon centre, double toleranceMetres = 0.5,
                const Ellipsoid& on = kWgs84);

// With vertices added, so that joining them straight in degrees strays from the geodesics by under
// `toleranceMetres`.
Path densified(const Path& path, bool closed, double toleranceMetres, const Ellipsoid& on = kWgs84);

// Text that belongs at a place in a drawing: the names of a grid's cells and a route's waypoints.
struct PartName {
  std::string text;
  Position position;
};
std::vector<PartName> partNamesOf(const Drawing& drawing, const Ellipsoid& on = kWgs84);

// Around an item's shape and its whole track.
Bounds boundsOf(const Scene& scene, const Item& item, Time time);
// Around the items of these layers and of their children. Nothing if there are none.
std::optional<Bounds> boundsOf(const Scene& scene, std::span<const Layer> layers, Time time);

}  // namespace tellurion::scene
