// Maps tiles to the surface. Within a tile, `uv` runs from (0, 0) at the top left corner to (1, 1)
// at the bottom right, as seen from above.
//
// A cap is a square mapped to a disc ring by ring (Shirley and Chiu, "A low distortion map between
// disk and square", 1997). Its edge is the Mercator face's edge, evenly spaced in longitude like
// it, and no cell pinches at the pole. The mapping creases along the square's two diagonals.
#pragma once

#include <glm/vec2.hpp>

#include "geo/bounds.h"
#include "geo/coordinates.h"
#include "geo/tile_key.h"

namespace tellurion {

inline constexpr Latitude kMercatorLimit{85.0511287798066};

// `uv` may lie outside the tile: the mapping continues smoothly, also past a face's edge. On the
// Mercator face longitude depends on u alone, and is not wrapped; latitude depends on v alone.
LatLon placeInTile(const TileKey& key, glm::dvec2 uv);

// The inverse of placeInTile. Of a longitude's turns it takes the one nearest to the tile.
glm::dvec2 uvInTile(const TileKey& key, LatLon place);

Face faceAt(LatLon place);
TileKey tileAt(LatLon place, std::uint32_t level);

enum class Side : std::uint8_t { kTop, kRight, kBottom, kLeft };
inline constexpr std::array kSides{Side::kTop, Side::kRight, Side::kBottom, Side::kLeft};

// The tile of the same size across a side, also over the antimeridian or on another face. Beside
// the three coarsest Mercator levels that is the whole cap.
TileKey neighbour(const TileKey& key, Side side);

Bounds boundsOf(const TileKey& key);

// The length of the tile's longest side, as an angle at the body's centre.
double widthInRadians(const TileKey& key);

// Where a tile lies in one of its ancestors: ancestorUv = offset + uv * scale.
struct SubRectangle {
  glm::dvec2 offset;
  double scale;
};
SubRectangle rectangleIn(const TileKey& ancestor, const TileKey& key);

}  // namespace tellurion
