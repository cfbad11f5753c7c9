#pragma once

#include "render/shadow_volumes/adjacency.h"

namespace tellurion {

// A closed surface round a shadow, anticlockwise from outside. Wherever the light is hidden, it
// winds round the point once or more.
struct ShadowVolume {
  // Three for each triangle. A w of 1 marks those that are to be moved away from the light.
  std::vector<glm::vec4> corners;
  float clearance = 0;  // Nothing of the caster is nearer to a lamp than this.
};

// Its lists keep their memory from one volume to the next, as does a volume that is built again.
class VolumeBuilder {
 public:
  static constexpr float kLeastClearance = 0.01F;

  // The volume is in the frame that `axes` takes the posed model to. `light` is a position there
  // with a w of 1, or the direction towards the light with a w of 0.
  void build(const assets::Model& model, const assets::Piece& piece, const Adjacency& adjacency,
             std::span<const glm::mat4> pose, const glm::mat3& axes, const glm::vec4& light,
             ShadowVolume& volume);

 private:
  void addCaps(const Adjacency& adjacency, const glm::vec4& light, int onlyFacing, bool farToo,
               std::vector<glm::vec4>& corners);
  void addSides(const Adjacency& adjacency, bool closeFarEnd,
                std::vector<glm::vec4>& corners) const;

  std::vector<glm::vec3> points_;
  std::vector<int> windings_;  // How often the near cap's border runs along each edge.
};

}  // namespace tellurion
