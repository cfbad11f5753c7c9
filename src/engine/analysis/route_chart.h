#pragma once

#include "engine/analysis/chart.h"
#include "engine/analysis/route_job.h"

namespace tellurion {

// With the flight path, if it is one, and what the control point sees or hears.
Chart chartOf(const RouteReport& report);

}  // namespace tellurion
