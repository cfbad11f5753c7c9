#pragma once

#include "gpu/pipeline.h"
#include "render/models/model_list.h"
#include "render/scene_frame.h"
#include "render/shading/user_materials.h"

namespace tellurion {

// Draws the models of Picture::stage. It makes nothing until there are some.
class ModelPass {
 public:
  explicit ModelPass(const gpu::Device& device) : device_(device), materials_(device) {}

  // Once a frame, before any drawing.
  void prepare(const SceneFrame& frame);
  bool empty() const { return stage_ == nullptr; }

  // Chooses what the calls below draw, until it is next called.
  void aimAt(const SceneFrame& frame);

  // Under the simple lights: what is opaque and the decals, and what is clear, after the sky.
  void drawPlain(const SceneFrame& frame);
  void drawPlainClear(const SceneFrame& frame);

  // Under the Sun: into the images that are lit, then what those emit, then what is clear.
  void drawSurfaces(const SceneFrame& frame);
  void drawGlow(const SceneFrame& frame);
  void drawClear(const SceneFrame& frame);

  // Only their depth, both faces, for a light. It leaves the aim as it was.
  void drawCasters(gpu::CommandList& commands, const ModelView& view);
  // It changes whenever they may cast other shadows, although the stage is the same.
  std::uint64_t castingVersion() const { return materials_.castingVersion(); }

 private:
  enum class Manner : std::uint8_t { kPlain, kSurface, kGlow, kClear, kDepth };
  enum class Faces : std::uint8_t { kFront, kMirroredFront, kBoth, kMirroredBoth };
  using Order = ModelList::Order;

  // A list, with what its shaders read.
  struct Aim {
    ModelList list;
    vk::DescriptorBufferInfo uniforms, instances;
  };

  void aim(Aim& aim, gpu::CommandList& commands, const ModelView& view);
  // `user` is null for a file's own material.
  gpu::Pipeline& pipelineFor(Manner manner, Order order, Faces faces, const StoredShader* user);
  // `own` are the options that only this manner has.
  void draw(gpu::CommandList& commands, const Aim& aim, Manner manner, Order order,
            std::span<const vk::Bool32> own = {});

  const gpu::Device& device_;
  std::optional<ModelStore> store_;
  UserMaterials materials_;
  const scene::Stage* stage_ = nullptr;
  std::vector<glm::mat4> poses_;
  vk::DescriptorBufferInfo stagedPoses_;
  Aim camera_, light_;
  std::optional<View> aimedAt_;
  StoredShader::Pipelines pipelines_;
};

}  // namespace tellurion
