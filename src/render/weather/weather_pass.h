#pragma once

#include "render/weather/bolt_pass.h"
#include "render/weather/drops_pass.h"

namespace tellurion {

// Per metre, where each is thickest.
double fogExtinctionOf(const SunFrame& frame);
double showerExtinctionOf(const SunFrame& frame);

// Fog, rain, snow and lightning. What is off costs nothing.
class WeatherPass {
 public:
  explicit WeatherPass(const gpu::Device& device) : device_(device) {}

  // Publishes what fog.glsl and flash.glsl read.
  void prepare(const SunFrame& frame);
  // Draws the bolts, and what falls, over all else.
  void record(const SunFrame& frame, const LitImages& images);

 private:
  const gpu::Device& device_;
  std::vector<Flash> flashes_;
  std::optional<BoltPass> bolts_;
  std::optional<DropsPass> drops_;
};

}  // namespace tellurion
