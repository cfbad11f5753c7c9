#pragma once

#include "render/water/mirror.h"
#include "render/water/water_params.h"

namespace tellurion {

// The sea and lakes. It makes nothing until a view holds some.
//
// Tiles' meshes lie on the water's surface. Among the opaque surfaces they leave a hole there,
// through which sunken things show. The water is then drawn to images of its own and shaded once.
class WaterPass {
 public:
  explicit WaterPass(const gpu::Device& device);
  ~WaterPass();

  void prepare(const SunFrame& frame);

  // Of the frame that was prepared. Null if no water is in view.
  const glsl::WaterParams* params() const;

  // Draws the tiles that hold water, among the opaque surfaces.
  void drawShores(const SunFrame& frame);

  // Returns images that include the water's surface. The depth of `opaque` is left with the holes
  // closed by the tiles' meshes, for what is draped on them. `beforeShading` is given the depth of
  // the water alone.
  LitImages record(const SunFrame& frame, const LitImages& opaque, const Mirror::Scenery& scenery,
                   const std::function<void(const gpu::ImageRef&)>& beforeShading);

 private:
  struct Parts;
  const gpu::Device& device_;
  std::unique_ptr<Parts> parts_;
  bool inView_ = false;
};

}  // namespace tellurion
