// How far apart a grid's lines are: in degrees, or in metres for the projected grids.
#pragma once

#include <glm/vec2.hpp>

#include "geo/tile_key.h"
#include "render/aids/aid_scale.h"
#include "scene/scene.h"

namespace tellurion {

inline constexpr double kGridSquareMetres = 1e5;
inline constexpr double kMetresPerDegree = 111.2e3;

// One grid, as it suits a view or a part of one.
struct GridSpacing {
  scene::GridKind kind = scene::GridKind::kNone;
  // Eastward and northward, counted in the kind's spacings from the finest. Past the last, only the
  // zones are drawn.
  glm::ivec2 step{};

  bool operator==(const GridSpacing&) const = default;

  bool hasLines() const;
  // `coarser` steps up, each of which is a multiple of the one before. It stops at the last.
  glm::dvec2 apart(int coarser = 0) const;
  // On the ground.
  glm::dvec2 metresApart(Latitude latitude) const;

  // The finest, from this one on, whose lines are `metres` apart or more.
  GridSpacing widenedTo(double metres, Latitude latitude) const;
};

GridSpacing gridSpacingFor(scene::GridKind kind, const AidScale& scale);

// Where a tile's meridians are furthest apart.
Latitude nearestEquator(const TileKey& key);

}  // namespace tellurion
