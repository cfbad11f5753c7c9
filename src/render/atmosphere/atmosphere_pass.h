#pragma once

#include "astro/atmosphere.h"
#include "gpu/pipeline.h"
#include "render/atmosphere/atmosphere_params.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Makes and publishes the tables that atmosphere/sky.glsl reads. Each is drawn again only when what
// it depends on has changed, and depends on nothing else, so a frame has no history.
class AtmospherePass {
 public:
  explicit AtmospherePass(const gpu::Device& device);
  void prepare(const SunFrame& frame);

 private:
  struct Diffuse {
    explicit Diffuse(const gpu::Device& device);
    gpu::Texture mean, irradiance, red, green, blue;
  };

  std::vector<gpu::Resource> forScattering(const SunFrame& frame, const Diffuse& diffuse) const;
  void drawLastingTables(const SunFrame& frame);
  void drawViewTables(const SunFrame& frame, bool sliced, bool moonlit);

  gpu::Pipeline opticalDepth_, diffuse_, view_;
  gpu::Texture depth_, sky_, slices_;
  std::array<Diffuse, 2> diffuseTables_;  // Each round reads one and draws the other.
  std::optional<std::pair<Atmosphere, float>> drawnAir_;
  std::array<float, 6> drawnView_{};
};

}  // namespace tellurion
