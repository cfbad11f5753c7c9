#pragma once

#include "apps/cli/options.h"
#include "render/picture.h"

namespace tellurion {

// Contours, slope shading, grids and pulses.
void declareAids(Options& options, Picture& picture);

}  // namespace tellurion
