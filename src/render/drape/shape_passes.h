#pragma once

#include <memory>

#include "render/scene_frame.h"
#include "render/terrain/tile_pools.h"

namespace tellurion {

// Draws the shapes and trails of a picture's scene. Nothing is made until there are some.
class ShapePasses {
 public:
  explicit ShapePasses(const gpu::Device& device);
  ~ShapePasses();

  // Before the drawing begins.
  void prepare(const SceneFrame& frame);
  // Whether Targets::sampledDepth must be set.
  bool samplesDepth() const;

  void recordDraped(const SceneFrame& frame, const TilePools& pools);
  // Last in the scene: it may end the testing of depth.
  void recordAloft(const SceneFrame& frame);

 private:
  struct Parts;
  const gpu::Device& device_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tellurion
