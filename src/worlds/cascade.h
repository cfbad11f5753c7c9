// Evaluates Landforms over a tile at the cost of about three octaves, however many there are.
//
// Only the two finest octaves are evaluated at every texel. Each coarser group is evaluated on a
// lattice half as dense, whose fields are interpolated to the next. The lattices are fixed to the
// face, so a texel's value depends on its level and place alone.
#pragma once

#include <functional>

#include "geo/tile_key.h"
#include "tiles/grid.h"
#include "worlds/landforms.h"

namespace tellurion::worlds {

// How many octaves texels of this size hold. The fraction is the last one's weight.
double octavesFor(double texelRadians);

// Calls `take` with the area's texels, a strip at a time, and the place of its first in the area.
void evaluate(const Landforms& landforms, Purpose purpose, const TileKey& key, Window area,
              const std::function<void(const Strip&, int x, int y)>& take);

// At the strip's own places, without interpolation.
void evaluate(const Landforms& landforms, Purpose purpose, double octaves, Strip& strip);

}  // namespace tellurion::worlds
