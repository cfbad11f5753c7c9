#pragma once

#include <glm/vec4.hpp>

#include "tiles/raster.h"

namespace tellurion {

// Made-up detail for the map of city lights, which repeats and is the same on every run. Over
// kStreetsMetres, x holds the lamps of main roads, y those of side streets and z floodlights, each
// lamp in one texel. Over kTownsMetres, w holds towns and the roads between. Each has a mean of 1.
Raster<glm::vec4> cityFabric();

}  // namespace tellurion
