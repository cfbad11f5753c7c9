#pragma once

#include <glm/vec2.hpp>

#include "geo/ellipsoid.h"
#include "geo/tile_key.h"

namespace tellurion {

// A rectangle of the Web Mercator map, in pixels from the map's top left corner. It may run on past
// the antimeridian.
struct MercatorWindow {
  double worldPixels;  // The whole map's side.
  glm::dvec2 topLeft;
  glm::ivec2 size;

  bool operator==(const MercatorWindow&) const = default;

  // These count pixels from the window's corner, and take the turn of longitude nearest to it.
  glm::dvec2 pixelOf(LatLon place) const;
  LatLon placeAt(glm::dvec2 pixel) const;
  glm::dvec2 cornerOf(const TileKey& key) const;

  double sideOf(const TileKey& key) const;
  bool shows(const TileKey& key) const;

  double pixelMetresAt(Latitude latitude, const Ellipsoid& ellipsoid = kWgs84) const;
};

}  // namespace tellurion
