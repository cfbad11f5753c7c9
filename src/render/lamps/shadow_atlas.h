// Where the lamps' shadow maps lie in one image, and how each is projected. No Vulkan.
#pragma once

#include <glm/mat4x4.hpp>

#include "render/lamps/lamp_list.h"

namespace tellurion {

// One square of the atlas: a spot's whole cone, or a sixth of a cube.
struct ShadowFace {
  // What is nearer to a lamp casts no shadow, so that its own bulb and glass do not.
  static constexpr double kNearMetres = 0.2;

  glm::dmat3 axes;   // Right, down and ahead, in ECEF.
  double halfWidth;  // One metre ahead.
  glm::ivec2 corner;
  int side;
  bool operator==(const ShadowFace&) const = default;

  double texelRadians() const { return 2 * halfWidth / side; }
  glm::dmat4 clipFromLamp() const;  // Depth is reversed, with no far plane.
};

struct ShadowMap {
  std::uint32_t lamp;  // Its number.
  std::uint32_t firstFace, faces;
};

class ShadowAtlas {
 public:
  static constexpr int kLeastSide = 64;

  // Gives a map to each of the list's `shadowed` lamps that there is room for. Its size follows the
  // angle that the lamp's reach fills, whichever way the eye looks. `side` is a power of two.
  void layOut(const LampList& list, int side);

  // In the order of LampList::shadowed.
  std::span<const ShadowMap> maps() const { return maps_; }
  std::span<const ShadowFace> facesOf(const ShadowMap& map) const {
    return std::span(faces_).subspan(map.firstFace, map.faces);
  }

 private:
  void chooseSides(const LampList& list, int side);
  void pack();

  std::vector<ShadowMap> maps_;
  std::vector<int> sides_;
  std::vector<ShadowFace> faces_;
};

}  // namespace tellurion
