#pragma once

#include "render/satellites/satellite_shapes.h"
#include "render/solids/screen_lines.h"

namespace tellurion {

// Adds one turn of each orbit, as it lies in space at `time`. The line passes through the
// satellite, and is cut finely only where the view needs it.
void traceOrbits(std::span<const OrbitLine> orbits, scene::Time time, const View& view,
                 double exaggeration, ScreenLines& lines);

}  // namespace tellurion
