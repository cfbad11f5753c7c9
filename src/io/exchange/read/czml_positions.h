// CZML's positions. Heights are above the ellipsoid.
#pragma once

#include "io/exchange/feature.h"
#include "io/exchange/json_values.h"

namespace tellurion {

// A list of positions that do not move.
// With `form`, the value is the bare numbers.
scene::Path czmlPath(const JsonValue& value, std::string_view form = {});

// A point, or timed lines, from the values that an entity's packets give its position. Fixes are
// added between the samples, so that the track follows the stated interpolation. `now` places a
// constant position of the inertial frame.
void readCzmlPosition(const std::vector<JsonValue>& values, scene::Time now, Geometry& geometry);

}  // namespace tellurion
