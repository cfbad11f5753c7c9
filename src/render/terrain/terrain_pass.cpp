#include "render/terrain/terrain_pass.h"

#include "shaders/terrain.frag.h"
#include "shaders/terrain.vert.h"

namespace tellurion {

TerrainPass::TerrainPass(const gpu::Device& device)
    : ground_(device, {.vertex = kTerrainVert,
                       .fragment = kTerrainFrag,
                       .options = {"kLit", "kHdrTarget", "kShowLevels", "kShowUnknown"},
                       .depth = gpu::Depth::kNearest}) {}

void TerrainPass::record(const SceneFrame& frame, const TilePools& pools) {
  const gpu::Pipeline& pipeline = ground_.pipeline();
  std::vector<gpu::Pipeline::Set> imagerySets;
  for (const gpu::Texture& page : pools.imagery()) {
    imagerySets.push_back(
        pipeline.describe(frame.commands, {{"imagery", ground_.filtered(page, frame.quality)}}));
  }
  const gpu::Pipeline::Set* inUse = nullptr;
  const auto useImagery = [&](const DrawnTile& tile, glsl::TileParams&) {
    const gpu::Pipeline::Set* set = &imagerySets[tile.imagerySlot / TilePools::kPageSlots];
    if (std::exchange(inUse, set) != set) pipeline.use(frame.commands, *set);
    return true;
  };
  const Picture& picture = frame.picture;
  ground_.record(
      frame, pools,
      {picture.light != Light::kFlat, frame.isHdr(), picture.showLevels, picture.showUnknown}, {},
      useImagery);
}

}  // namespace tellurion
