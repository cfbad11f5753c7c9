#pragma once

#include "render/sun/sun_frame.h"
#include "render/water/water_params.h"

namespace tellurion {

// A frame's waves, the look of its water, and how deep its eye is. The mirror is left out.
glsl::WaterParams waterParams(const SunFrame& frame);

}  // namespace tellurion
