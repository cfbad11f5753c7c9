#pragma once

#include "render/drape/bins.h"
#include "render/drape/cell_grid.h"

namespace tellurion {

// On the Mercator chart, around all that lies within a range of a place.
ChartBox boxAround(LatLon centre, double metres);

// Gives each cell that an edge of the ring can touch a quadratic for that edge, fitted in double to
// geodesic ranges and bearings. So floats only ever hold what happens within one cell.
void binRing(const scene::Ring& ring, LatLon centre, const Paint& paint, const CellGrid& grid,
             Bins& bins);

}  // namespace tellurion
