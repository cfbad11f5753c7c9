#pragma once

#include <functional>

#include "gpu/pipeline.h"
#include "render/scene_frame.h"
#include "render/terrain/terrain_params.h"
#include "render/terrain/tile_pools.h"

namespace tellurion {

// Draws tiles' meshes, with the shaders of a pass. They find `frame` in set 0, at binding 0, and a
// tile's `heights` and, if they want it, `relief` in set 1 and `imagery` in set 2.
class GroundPipeline {
 public:
  // The attributes, and the blocks `frame` and `tile`, are added to `spec`.
  GroundPipeline(const gpu::Device& device, gpu::PipelineSpec spec);

  // For a pass that blends premultiplied colours over the drawn ground. Its fragment shader gets
  //   layout(location = 0) in vec4 uvHeightHaze;  // The mesh's true height; haze from 0 to 1.
  //   layout(location = 1) in vec3 fromEye;
  static gpu::PipelineSpec overGround(std::span<const std::uint32_t> fragment,
                                      std::vector<std::string> options,
                                      std::vector<gpu::BlockLayout> blocks = {});

  // May fill in the parameters' own fields, and bind further sets. False passes over the tile.
  using PerTile = std::function<bool(const DrawnTile&, glsl::TileParams&)>;

  // `resources` are the rest of set 0. Tiles are drawn near to far.
  void record(const SceneFrame& frame, const TilePools& pools,
              const std::vector<vk::Bool32>& options, std::vector<gpu::Resource> resources = {},
              const PerTile& perTile = {});

  const gpu::Pipeline& pipeline() const { return pipeline_; }
  // A page of a pool, filtered as the quality asks.
  vk::DescriptorImageInfo filtered(const gpu::Texture& page, Quality quality) const;

 private:
  gpu::Pipeline pipeline_;
  vk::UniqueSampler unfiltered_;
  std::array<vk::UniqueSampler, 3> filtered_;  // By Quality.
};

}  // namespace tellurion
