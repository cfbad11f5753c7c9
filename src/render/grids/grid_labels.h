#pragma once

#include "geo/tile_key.h"
#include "render/caption.h"
#include "render/grids/grid_spacing.h"

namespace tellurion {

// Labels form a ladder, as on the face of a printed map: each line is numbered in every `stride`th
// square, and at every other crossing of two rungs the zone or square is named.
struct Rungs {
  GridSpacing spacing;
  int stride = 1;
  bool operator==(const Rungs&) const = default;
};

// For a tile of a view with that scale. Nothing if even the coarsest lines crowd there.
std::optional<Rungs> rungsOn(const TileKey& key, double pixelMetres, scene::GridKind kind,
                             const AidScale& scale);

std::vector<Caption> gridLabelsIn(const TileKey& key, const Rungs& rungs);

// "47°15′N", to the last part that is not zero.
std::string degreesText(double degrees, const char* positive, const char* negative);

}  // namespace tellurion
