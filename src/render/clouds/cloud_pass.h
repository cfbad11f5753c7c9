#pragma once

#include "render/sun/sun_frame.h"

namespace tellurion {

// The clouds: a shell round the globe, and at high quality a volume in its place near the eye.
// Under a clear sky it makes and draws nothing.
class CloudPass {
 public:
  explicit CloudPass(const gpu::Device& device);
  ~CloudPass();

  // Publishes what clouds/cloud_shade.glsl reads. The atmosphere must have been prepared.
  void prepare(const SunFrame& frame);
  void record(const SunFrame& frame, const LitImages& images);

 private:
  struct Shell;
  struct Volume;

  const gpu::Device& device_;
  std::unique_ptr<Shell> shell_;
  std::unique_ptr<Volume> volume_;
};

}  // namespace tellurion
