#pragma once

#include "worlds/recipe.h"
#include "worlds/strip.h"

namespace tellurion::worlds {

// The ground's own colours, unlit, from its temperature, moisture, height and slope.
void paintGround(const Strip& strip, const Recipe& recipe, Lanes<std::uint32_t>& colours);

}  // namespace tellurion::worlds
