#pragma once

#include <set>

#include "render/shading/shader_store.h"
#include "scene/stage.h"

namespace tellurion {

// The materials that a stage's nodes name. It makes nothing until a picture has some shading.
class UserMaterials {
 public:
  explicit UserMaterials(const gpu::Device& device) : device_(device) {}

  // Once a frame, outside any drawing. Warns once of each name that no material has.
  void prepare(const SceneFrame& frame, const scene::Stage& stage);

  const Shading* shading() const { return shading_.get(); }  // May be null.
  StoredShader& operator[](std::uint32_t index) { return (*store_)[index]; }

  // It changes whenever the materials may cast other shadows, although no node has changed.
  std::uint64_t castingVersion() const { return castingVersion_; }

 private:
  void survey(const scene::Stage& stage, ViewState& state);

  const gpu::Device& device_;
  std::optional<ShaderStore> store_;
  std::shared_ptr<const Shading> shading_;
  std::uint64_t stageVersion_ = 0, castingVersion_ = 0;
  scene::Time time_;
  bool used_ = false, masks_ = false;  // By some node, and by one that may be cut.
  std::set<std::string> unknown_;
};

}  // namespace tellurion
