#pragma once

#include "engine/analysis/scene_routes.h"

namespace tellurion {

// With rings where they are at a time.
std::vector<Sector> sectorsOf(const scene::Scene& scene, const scene::Item& item, scene::Time time);

}  // namespace tellurion
