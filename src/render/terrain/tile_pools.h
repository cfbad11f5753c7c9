#pragma once

#include <map>
#include <set>

#include "gpu/command_ring.h"
#include "terrain/tile_uploader.h"

namespace tellurion {

// The GPU's side of the three pools. Each grows by pages as its slots are first used, so a small
// view costs little memory and a large one is not held to the layers of one array texture.
class TilePools : public TileUploader {
 public:
  static constexpr std::uint32_t kPageSlots = 256;

  struct HeightsPage {
    gpu::Texture heights, relief;
  };
  struct MeshPage {
    gpu::Buffer vertices, indices;
  };

  TilePools(const gpu::Device& device, gpu::CommandRing& ring) : device_(device), ring_(ring) {}

  void uploadImagery(std::uint32_t slot, const MipChain& colours) override;
  void uploadHeights(std::uint32_t slot, const HeightTile& heights,
                     const MipChain& relief) override;
  void uploadMesh(std::uint32_t slot, const TileMesh& mesh) override;

  // Makes the uploads so far visible to later draws and uploads.
  void finishUploads();

  const std::vector<gpu::Texture>& imagery() const { return imagery_; }
  const std::vector<HeightsPage>& heights() const { return heights_; }
  const MeshPage& meshPageOf(std::uint32_t slot) const { return meshes_.at(slot / kPageSlots); }

 private:
  // The list to record a copy into `slot` of `pages` in.
  gpu::CommandList& commandsToFill(const void* pages, std::uint32_t slot);
  gpu::Texture newPage(vk::Format format, std::uint32_t mipLevels);

  const gpu::Device& device_;
  gpu::CommandRing& ring_;
  std::vector<gpu::Texture> imagery_;
  std::vector<HeightsPage> heights_;
  std::map<std::uint32_t, MeshPage> meshes_;  // Side views have slots far beyond the others.
  std::set<std::pair<const void*, std::uint32_t>> filled_;  // Since finishUploads.
};

}  // namespace tellurion
