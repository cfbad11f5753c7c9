#pragma once

#include "terrain/tile_box.h"
#include "terrain/triangulation.h"
#include "terrain/view.h"

namespace tellurion {

// The coarsest mesh that stays within `errorPixels` of the tile's full grid in a view. It changes
// in steps, so that a moving camera rebuilds few meshes in a frame.
MeshDetail meshDetailFor(const View& view, const TileKey& key, const TileBox& box,
                         double exaggeration, double errorPixels);

// For a tile that casts shadows. It depends on no view, so that all cascades share the mesh.
MeshDetail casterDetailFor(const TileKey& key, const TileBox& box, double texelMetres,
                           double exaggeration);

}  // namespace tellurion
