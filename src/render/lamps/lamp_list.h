// The lamps of a stage that shine, as one eye has them. No Vulkan.
#pragma once

#include <glm/vec3.hpp>

#include <span>
#include <vector>

#include "geo/ellipsoid.h"

namespace tellurion {
namespace scene {
struct Lamp;
struct Stage;
}  // namespace scene

// As lamps.glsl reads it. Axes are ECEF's.
struct ShaderLamp {
  glm::vec3 fromEye;     // Or for a directional lamp, the unit vector towards it.
  float perSquareRange;  // 0 for a directional lamp.
  glm::vec3 light;       // Exposed candela, or lux.
  std::int32_t shadow = -1;
  // A spot's share of its light is the square of dot(direction, cone) + coneOffset, clamped to 1.
  glm::vec3 cone{0};
  float coneOffset = 1;
};

// A sphere round all that a lamp lights, relative to the eye.
struct LampReach {
  glm::vec3 centre;
  float radius;
};

struct LampSource {
  const scene::Lamp* lamp;
  std::uint32_t node;  // In the stage.
  Ecef origin;
  glm::dvec3 axis;  // The unit vector that it shines along.
};

// A lamp's number is its place in each of these lists: the directional ones first, and otherwise
// the stage's order. They keep their memory from frame to frame.
class LampList {
 public:
  void gather(const scene::Stage* stage, const Ecef& eye);
  void expose(double exposure);  // Once after each gathering.

  // What the lamps add to the illuminance that the eye adapts to. It changes smoothly with both.
  double adaptedLux() const;

  bool empty() const { return lamps.empty(); }

  std::vector<LampSource> sources;
  std::vector<ShaderLamp> lamps;
  std::vector<LampReach> reaches;
  std::uint32_t directional = 0;  // How many are.
  bool hasSpots = false;

 private:
  void add(const LampSource& source, const Ecef& eye);
};

}  // namespace tellurion
