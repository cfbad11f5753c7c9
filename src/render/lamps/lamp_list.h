// The lamps of a stage that shine, as one eye has them. No Vulkan.
#pragma once

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <vector>

#include "geo/ellipsoid.h"

namespace tellurion {
namespace scene {
struct Lamp;
struct Stage;
}  // namespace scene

inline float luminanceOf(const glm::vec3& light) {
  return 0.2126F * light.r + 0.7152F * light.g + 0.0722F * light.b;  // ITU-R BT.709.
}

// As lamp.glsl reads it. Axes are ECEF's.
struct ShaderLamp {
  glm::vec3 fromEye;         // Or for a directional lamp, the unit vector towards it.
  float perSquareRange;      // 0 for a directional lamp.
  glm::vec3 light;           // Exposed candela, or lux.
  std::int32_t shadow = -1;  // Its place in LampList::shadowed.
  // A spot's share of its light is the square of dot(direction, cone) + coneOffset, clamped to 1.
  glm::vec3 cone{0};
  float coneOffset = 1;
};

// A sphere round all that a lamp lights, relative to the eye.
struct LampReach {
  glm::vec3 centre;
  float radius;
};

// The bounds, one metre ahead, of the image of a sphere on a view's axes: low x and y, then high.
glm::vec4 imageOf(const LampReach& seen);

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

  // From 1 for a lamp at the eye, or a directional one, to 0 for one whose reach is a point.
  float importanceOf(std::uint32_t number) const;

  bool empty() const { return lamps.empty(); }

  std::vector<LampSource> sources;
  std::vector<ShaderLamp> lamps;
  std::vector<LampReach> reaches;
  std::vector<std::uint32_t> shadowed;  // Those with shadows, from the most important.
  std::uint32_t directional = 0;        // How many are.
  bool hasSpots = false;

 private:
  void add(const LampSource& source, const Ecef& eye);
};

}  // namespace tellurion
