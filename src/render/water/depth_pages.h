#pragma once

#include "render/sun/sun_frame.h"
#include "render/terrain/ground_pipeline.h"
#include "tiles/water/water_finder.h"

namespace tellurion {

// Null if the tile is dry.
inline const WaterTile* waterIn(const DrawnTile& tile) {
  return tile.shape->heights->water().tile.get();
}

// The depths of the drawn tiles' water, each in the slot of its heights. Pages are made as they are
// needed, so dry land costs nothing.
class DepthPages {
 public:
  explicit DepthPages(const gpu::Device& device) : device_(device) {}

  // Before any drawing begins.
  void upload(const SunFrame& frame);

  // Binds `waterDepths` for each wet tile in turn, with the pipeline already bound.
  class Binder {
   public:
    Binder(const DepthPages& pages, const SunFrame& frame, const gpu::Pipeline& pipeline)
        : pages_(pages), frame_(frame), pipeline_(pipeline) {}
    void bindFor(const DrawnTile& tile);

   private:
    const DepthPages& pages_;
    const SunFrame& frame_;
    const gpu::Pipeline& pipeline_;
    std::map<std::uint32_t, gpu::Pipeline::Set> sets_;
  };

 private:
  const gpu::Device& device_;
  std::map<std::uint32_t, gpu::Texture> pages_;
  std::map<std::uint32_t, std::weak_ptr<const WaterTile>> held_;  // By slot.
};

}  // namespace tellurion
