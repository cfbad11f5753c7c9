#pragma once

#include "engine/analysis/world_ground.h"

namespace tellurion {

// A ground without heights, for a result that needs none: square cells in the UTM zone of a place,
// or in UPS near a pole. Grids of all cell sizes have the same origin.
SharedGround bareGridAround(LatLon place, double cellMetres);

}  // namespace tellurion
