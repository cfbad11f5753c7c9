#pragma once

#include "render/shadow_volumes/volume_cache.h"
#include "terrain/view.h"

namespace tellurion {

struct VolumeLight {
  std::uint32_t source;  // Any number that stays with it from frame to frame.
  glm::dvec4 place;      // In ECEF with a w of 1, or the unit vector towards it with a w of 0.
  double rangeMetres;    // A lamp's. For a directional light, how far from the eye anything is.
};

// The shadow volumes that may fall in a view. Its lists keep their memory from frame to frame.
class VolumeList {
 public:
  // One node's volume from one light.
  struct Draw {
    std::uint32_t firstCorner, corners;
    glm::vec3 origin;  // Of the corners, from the eye.
    glm::vec4 light;   // From that origin.
    // The far end is past all that the light reaches when each corner has moved by this many times
    // the vector from the light to it.
    float stretch;
  };

  // Empties the lists. Returns whether any node casts a volume.
  bool begin(const scene::Stage& stage, const View& view);
  void add(const VolumeLight& light);

  const VolumeCache& cache() const { return cache_; }

  std::vector<glm::vec4> corners;
  std::vector<Draw> draws;

 private:
  // The least that a pixel spans in a sphere's shadow, taken back to the sphere. Nothing if that
  // shadow is out of view.
  std::optional<double> pixelInShadow(const VolumeLight& light, const Ecef& centre,
                                      double radius) const;
  void addNode(const VolumeLight& light, std::uint32_t index);

  const scene::Stage* stage_ = nullptr;
  Ecef eye_{0};
  double pixelRadians_ = 0;
  std::array<glm::dvec3, 4> sides_{};  // Of the view, facing in.
  std::vector<std::uint32_t> casters_;
  VolumeCache cache_;
};

}  // namespace tellurion
