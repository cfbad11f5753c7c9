#pragma once

#include "engine/analysis/chart.h"
#include "engine/analysis/link_job.h"

namespace tellurion {

// With the first Fresnel zone, and the ray coloured by how much of it is clear.
Chart chartOf(const LinkReport& report);

}  // namespace tellurion
