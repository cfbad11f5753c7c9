// A ground image is mapped by the perspective that takes its corners to theirs, in the plane of
// longitude and latitude. So one that fills a box of degrees is spread evenly over it, as in KML.
#pragma once

#include "render/drape/bins.h"
#include "render/drape/cell_grid.h"

namespace tellurion {

// A closed line around it.
scene::Path borderOf(const scene::GroundImage& image);

// Gives each cell under it the picture's homogeneous coordinates, as three bounds. The paint's fill
// tints it.
void binImage(const scene::GroundImage& image, const Paint& paint, const CellGrid& grid,
              Bins& bins);

}  // namespace tellurion
