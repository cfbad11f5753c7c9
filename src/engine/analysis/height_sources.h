// A world's elevation inputs, each as a grid.
#pragma once

#include "engine/analysis/world_ground.h"

namespace tellurion {

struct HeightSource {
  std::string name, credit;
  Bounds bounds;
  std::shared_ptr<const HeightField> grid;
  GridMapping mapping;
  std::vector<Window> files;  // Where it has data or voids, if not all over its grid.
  std::shared_ptr<const TileSource<float>> tiles;  // Null for the built-in Earth.
  bool inStrips = false;                           // Its file decodes whole rows.
  double coarsestMetres = 0;  // Above the grid's, where coarser tiles fill in for its own.

  bool covers(LatLon place) const;
};

// From the top down. Tiles are taken at the finest level that they have within the discs.
[[nodiscard]] Result<std::vector<HeightSource>> sourcesTouching(const World& world,
                                                                std::span<const Disc> discs,
                                                                bool builtInEarth);

// Has no data: square cells in the UTM zone of a place, or in UPS near a pole. Off the Earth they
// lie on the plane that touches the place.
HeightSource emptyGridAround(LatLon place, double cellMetres, const Body& body = {});

}  // namespace tellurion
