#pragma once

#include "gpu/pipeline.h"
#include "render/lamps/lamp_sea.h"

namespace tellurion {

// The lamps round which the air or the water glows enough to be seen.
struct HaloList {
  // As halo.vert reads it.
  struct Halo {
    glm::vec4 bounds;  // In pixels: left, top, right and bottom.
    std::uint32_t lamp, samples, inWater, unused;
  };
  void gather(const SunFrame& frame, const LampList& list, const LampSea& sea);

  std::vector<Halo> halos;
  glm::vec4 bounds{0};  // Of them all.
};

// Draws the lamplight that fog, rain, haze and water scatter to the eye.
class HaloPass {
 public:
  explicit HaloPass(const gpu::Device& device);

  // To a smaller image of its own, with no drawing open.
  void draw(const SunFrame& frame, const LitImages& images, const HaloList& list);
  // Adds that to the open drawing, whose scissor it leaves changed.
  void enlarge(const SunFrame& frame, const LitImages& images, const HaloList& list);

 private:
  const gpu::Device& device_;
  gpu::Pipeline scatter_, enlarge_;
  Attachment reduced_;
};

}  // namespace tellurion
