#pragma once

#include "render/night/star_pass.h"
#include "render/space/body_maps.h"
#include "render/space/body_params.h"

namespace tellurion {

// Draws the stars, and then the bodies from far to near, always in the same light. What is out of
// view costs nothing.
class SpacePass {
 public:
  explicit SpacePass(const gpu::Device& device) : device_(device), stars_(device), maps_(device) {}

  // Before any drawing is open. `look` refers to a SpaceView, which must last until `record`.
  void prepare(const SceneFrame& frame, const HeavensLook& look);
  // Over the sky, with the ground's depth to test. It draws nothing unless it has been prepared.
  void record(const SceneFrame& frame);

  BodyMaps& maps() { return maps_; }

 private:
  struct Disc {
    glsl::BodyParams params;
    std::vector<gpu::Resource> textures;  // None for a star.
    std::vector<vk::Bool32> options;
  };
  // A disc, if any, and then the points that are nearer.
  struct Layer {
    std::optional<Disc> disc;
    std::vector<Star> points;
  };
  std::optional<Disc> discOf(const SceneFrame& frame, const SeenBody& seen);
  void draw(const SceneFrame& frame, const Disc& disc);

  const gpu::Device& device_;
  StarPass stars_;
  BodyMaps maps_;
  std::optional<gpu::Pipeline> globe_, star_;
  std::optional<HeavensLook> look_;
  bool starry_ = false;
  std::vector<Layer> layers_;
};

}  // namespace tellurion
