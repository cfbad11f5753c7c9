// Makes a viewshed into a texture.
#pragma once

#include "analysis/viewshed.h"
#include "render/drape/sight_map.h"

namespace tellurion {

// How often cells must be halved to fit a texture of so many texels.
int halvingsToFit(glm::ivec2 cells, std::size_t mostTexels);

struct MappedSight {
  std::shared_ptr<const SightMap> map;
  bool hasUnknown = false;  // Within the field.
};

// `extent` is that of the ground.
MappedSight sightMapOf(const Viewshed& viewshed, const PlacedField& field, Window extent,
                       int halvings);

// Unknown everywhere.
std::shared_ptr<const SightMap> unknownSightMap();

}  // namespace tellurion
