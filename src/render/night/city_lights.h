#pragma once

#include "render/night/mipped_map.h"
#include "render/night/town_map.h"
#include "render/sun/sun_frame.h"

namespace tellurion {

// Publishes what city_lights.glsl reads. The maps are made when night is first in sight.
class CityLights {
 public:
  explicit CityLights(const gpu::Device& device) : device_(device) {}

  void prepare(const SunFrame& frame);

 private:
  // Gives CityParams::townWindow.
  glm::vec4 publishTowns(const SunFrame& frame, bool lit);

  const gpu::Device& device_;
  std::optional<MippedMap> map_, fabric_;
  SharedGazetteer places_;
  TownWindow window_;
  std::shared_ptr<MippedMap> towns_;  // Of that window.
};

}  // namespace tellurion
