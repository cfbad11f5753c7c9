// What follows from a scene's clouds, before anything is drawn.
#pragma once

#include <glm/vec2.hpp>

#include <array>

#include "scene/environment.h"

namespace tellurion {

// The value that a normal variable of deviation 1 exceeds with the probability `cover`.
double thresholdFor(double cover);

struct CloudOptics {
  double depth;    // The optical depth of the whole thickness.
  double dimming;  // Diffuse light passes an optical depth τ as 1 / (1 + dimming × τ).
  double passed;   // That share, for a typical cloud.
};
CloudOptics opticsOf(const scene::Clouds& clouds);

// From 1 below the clouds to 0 above them. `height` is above sea level.
double shareOverhead(const scene::Clouds& clouds, double height);

// How far the air at a height is in the clouds' shade, from 0 to 1.
double gloomAt(const scene::Clouds& clouds, double height);

// Multiplies the light to which an eye adapts. It makes up for only part of the gloom.
double adaptationUnder(const scene::Clouds& clouds, double height);

// No wind can blow the same way over a whole sphere without tearing what it carries. So the pattern
// lasts for an era of three hours, in which it is barely strained, and then fades into a new one.
struct CloudEra {
  std::int64_t number;
  scene::Seconds age;  // From its middle.
  double weight;       // The squares of the two add up to 1.
};
// The second has no weight, but while the first is fading in over it.
std::array<CloudEra, 2> erasAt(scene::Seconds elapsed);

}  // namespace tellurion
