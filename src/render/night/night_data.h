// The built-in data of the night. Each function throws std::runtime_error, with a message for
// users, if its file is missing or damaged.
#pragma once

#include <glm/vec3.hpp>

#include <string_view>

#include "places/gazetteer.h"
#include "tiles/raster.h"

namespace tellurion {

struct Star {
  glm::vec3 direction;  // In the ICRF.
  float magnitude;
  glm::vec3 colour;  // Linear, with a luminance of 1.
  float depth = 0;   // As the depth buffer has it.
};

// From the brightest down.
std::vector<Star> readStars();

SharedGazetteer openBuiltInTowns();

// A grey map in latitude and longitude, with north at the top.
Raster<std::uint8_t> readNightMap(std::string_view name);

}  // namespace tellurion
