#pragma once

#include "render/drape/bins.h"
#include "render/drape/cell_grid.h"
#include "render/drape/sight_map.h"

namespace tellurion {

// As binRing, but every cell of the ring has an entry, which starts with two bounds that are the
// coordinates of the map's texels. The paint's fill is for visible ground.
void binSight(const scene::Ring& ring, LatLon centre, const SightMap& map, const Paint& paint,
              const CellGrid& grid, Bins& bins);

}  // namespace tellurion
