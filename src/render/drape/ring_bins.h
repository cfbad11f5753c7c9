#pragma once

#include <functional>

#include "render/drape/quadratic.h"

namespace tellurion {

// On the Mercator chart, around all that lies within a range of a place.
ChartBox boxAround(LatLon centre, double metres, const Ellipsoid& on = kWgs84);

// Adds texels to a cell's entry, before the ring's edges. Cells inside the ring then have one too.
using EntryStart = std::function<void(glm::ivec2 cell, const SamplePatch& stencil)>;

// Gives each cell that an edge of the ring can touch a quadratic for that edge, fitted in double to
// geodesic ranges and bearings. So floats only ever hold what happens within one cell.
void binRing(const scene::Ring& ring, LatLon centre, const Paint& paint, const CellGrid& grid,
             Bins& bins, const EntryStart& start = {});

}  // namespace tellurion
