#pragma once

#include "render/night/mipped_map.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Publishes what city_lights.glsl reads. The maps are made when night is first in sight.
class CityLights {
 public:
  explicit CityLights(const gpu::Device& device) : device_(device) {}

  void prepare(const SunFrame& frame);

 private:
  const gpu::Device& device_;
  std::optional<MippedMap> map_, fabric_;
};

}  // namespace tellurion
