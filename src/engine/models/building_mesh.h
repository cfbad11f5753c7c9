#pragma once

#include <functional>

#include "assets/model.h"
#include "scene/item.h"

namespace tellurion {

// In metres above the ground.
struct BuildingHeights {
  double floor = 0, roof = 0;
};

// Nothing unless its attributes give a height or storeys, or call it a building.
std::optional<BuildingHeights> buildingHeightsOf(const scene::Attributes& attributes);

// The ground at a place, in the mesh's frame.
using GroundPoint = std::function<glm::dvec3(LatLon)>;

// Adds walls and a flat roof to the mesh's finest level.
void addBuilding(const scene::Polygon& footprint, BuildingHeights heights,
                 const GroundPoint& groundAt, assets::Mesh& mesh);

}  // namespace tellurion
