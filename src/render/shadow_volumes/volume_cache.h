#pragma once

#include <map>
#include <optional>

#include "render/shadow_volumes/volume_builder.h"
#include "scene/stage.h"

namespace tellurion {

// Keeps each mesh's adjacency while its model is on the stage, and each piece's volume until it
// turns, bends or moves against its light.
class VolumeCache {
 public:
  // Once a frame, before any volume is asked for.
  void use(const scene::Stage& stage);

  struct Wanted {
    std::uint32_t source;  // Any number that stays with the light.
    std::uint32_t node, piece, level;
    glm::vec4 light;  // From the node's origin, on ECEF's axes, as is the volume.
  };
  const ShadowVolume& volumeOf(const Wanted& wanted);

  std::size_t volumesBuilt() const { return built_; }

 private:
  struct Meshes {
    std::shared_ptr<const assets::Model> model;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Adjacency> levels;
  };
  struct Kept {
    ShadowVolume volume;
    const assets::Model* model = nullptr;
    std::uint32_t level = 0;
    glm::mat3 axes{0};
    glm::vec4 light{0};
    std::vector<glm::mat4> matrices;  // Of the pose, that move the piece.
    std::uint64_t lastFrame = 0;
  };

  const Adjacency& adjacencyOf(const assets::Model& model, std::uint32_t mesh, std::uint32_t level);

  const scene::Stage* stage_ = nullptr;
  VolumeBuilder builder_;
  std::map<const assets::Model*, Meshes> meshes_;
  std::map<std::array<std::uint32_t, 3>, Kept> kept_;
  std::uint64_t frame_ = 0;
  std::size_t built_ = 0;
};

}  // namespace tellurion
