#pragma once

#include "render/models/model_store.h"
#include "scene/stage.h"

namespace tellurion {

// Where models are seen from: a camera, or a light.
struct ModelView {
  Ecef eye;                // What positions are relative to.
  glm::dmat4 clipFromEye;  // For ECEF axes.
  // The width of a pixel is the first, plus the second times the distance ahead.
  double pixelMetres = 0, pixelRadians = 0;
  // Only the nodes with a shadow, and only their pieces that are not transparent. kMap leaves out
  // those that cast volumes, and kVolume takes both kinds.
  std::optional<scene::ShadowKind> casters;
  double furthestMetres = std::numeric_limits<double>::infinity();
};

inline bool isAmongCasters(scene::ShadowKind shadow, scene::ShadowKind casters) {
  return shadow == casters || shadow == scene::ShadowKind::kMap;
}

// As model.vert reads it.
struct ModelInstance {
  glm::mat3x4 eyeFromNode;
  Rgba tint;
  float glow;
  std::uint32_t pose;
  std::uint32_t node;  // In the stage.
};

// What one view draws of a stage: culled, simplified, instanced and in order. Its lists keep their
// memory from frame to frame.
class ModelList {
 public:
  enum class Order : std::uint8_t { kOpaque, kDecal, kClear };

  struct Draw {
    const StoredModel* stored;
    std::uint32_t piece, level;
    std::uint32_t firstInstance, instances;
    Order order;
    bool mirrored;  // Its triangles wind the other way on the screen.
    float distance;
    std::int32_t material;  // Among Shading::shaders, or -1 for the file's own.
  };

  // Without `shading`, every node is in its file's materials.
  void gather(const scene::Stage& stage, const ModelStore& store, const ModelView& view,
              const Shading* shading = nullptr);

  const std::vector<ModelInstance>& instances() const { return instances_; }
  // Opaque ones from near to far, decals in the scene's order, and clear ones from far to near.
  std::span<const Draw> draws(Order order) const;

 private:
  // Instances that are drawn together.
  struct Batch {
    const StoredModel* stored;
    float pixel;  // The least that a pixel spans on any of them, in the model's units.
    float distance;
    bool mirrored, decal;
    std::int32_t material;
    std::uint32_t first = 0, count = 0;
  };
  struct Seen {
    std::uint32_t node, batch;
  };

  void sortIntoBatches(const scene::Stage& stage, const ModelStore& store, const ModelView& view);
  void addDraws(const Batch& batch, const scene::Stage& stage, const ModelView& view);
  void joinClearDraws();

  const Shading* shading_ = nullptr;
  std::array<glm::dvec4, 4> sides_;  // Of the view, facing in.
  std::vector<Seen> seen_;
  std::vector<Batch> batches_;
  std::vector<std::uint32_t> slots_;  // For each material, model and size, its batch plus one.
  std::vector<ModelInstance> instances_;
  std::vector<Draw> draws_;
};

}  // namespace tellurion
