#pragma once

#include "terrain/tile_mesh.h"
#include "terrain/tile_textures.h"

namespace tellurion {

// Fills the slots of the three pools. Frames that were drawn before keep what the slot held.
class TileUploader {
 public:
  virtual ~TileUploader() = default;

  virtual void uploadImagery(std::uint32_t slot, const MipChain& colours) = 0;
  virtual void uploadHeights(std::uint32_t slot, const HeightTile& heights,
                             const MipChain& relief) = 0;
  virtual void uploadMesh(std::uint32_t slot, const TileMesh& mesh) = 0;
};

}  // namespace tellurion
