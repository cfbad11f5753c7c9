#include "render/shading/user_materials.h"

#include <algorithm>

#include "base/joined.h"

namespace tellurion {
namespace {

constexpr auto kMasked = assets::Material::Alpha::kMasked;

std::string namesOfMaterials(const Shading* shading) {
  std::vector<std::string> names;
  for (std::size_t i = 0; shading && i < shading->shaders.size(); ++i) {
    const UserShader& shader = shading->shaders[i];
    if (shader.kind() == ShaderKind::kMaterial) names.push_back(shader.name());
  }
  return names.empty() ? "none (only a trusted script can add one)" : joined(names, ", ");
}

bool masks(const UserShader& material, const assets::Model& model) {
  if (material.alpha()) return material.alpha() == kMasked;
  return std::ranges::count(model.materials, kMasked, &assets::Material::alpha) > 0;
}

// Whether they would cast the same shadows, were none of them masked.
bool haveSameMaterials(const Shading* a, const Shading* b) {
  const auto tied = [](const UserShader& one) {
    return std::tuple(std::string_view(one.name()), one.program().get(), one.alpha(), one.enabled);
  };
  return a && b && std::ranges::equal(a->shaders, b->shaders, {}, tied, tied);
}

}  // namespace

void UserMaterials::prepare(const SceneFrame& frame, const scene::Stage& stage) {
  const std::shared_ptr<const Shading> earlier = std::exchange(shading_, frame.picture.shading);
  const bool changed = earlier != shading_;
  const bool replaced = changed && !haveSameMaterials(earlier.get(), shading_.get());
  const bool later = std::exchange(time_, frame.picture.time) != time_;
  if (std::exchange(stageVersion_, stage.version) != stageVersion_ || replaced) {
    survey(stage, frame.state);
  }
  if ((used_ && replaced) || (masks_ && (changed || later))) ++castingVersion_;

  if (shading_ && !store_) store_.emplace(device_, ShaderKind::kMaterial);
  if (store_) store_->prepare(frame);
}

void UserMaterials::survey(const scene::Stage& stage, ViewState& state) {
  used_ = masks_ = false;
  for (const scene::PlacedNode& node : stage.nodes) {
    if (node.plain || !node.model) continue;
    const std::string& name = node.node().model->material;
    if (name.empty()) continue;
    used_ = true;
    if (const auto index = shading_ ? shading_->materialNamed(name) : std::nullopt) {
      masks_ = masks_ || masks(shading_->shaders[*index], *node.model);
    } else if (unknown_.insert(name).second) {
      state.warnings.push_back(fmt::format(
          "There is no material named \"{}\", so the model's own are drawn. There are: {}.", name,
          namesOfMaterials(shading_.get())));
    }
  }
}

}  // namespace tellurion
