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
  const Picture& picture = frame.picture;
  ground_.record(
      frame, pools,
      {picture.light != Light::kFlat, frame.isHdr(), picture.showLevels, picture.showUnknown});
}

}  // namespace tellurion
