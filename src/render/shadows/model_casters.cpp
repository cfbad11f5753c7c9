#include "render/shadows/model_casters.h"

namespace tellurion {

ModelCasters::ModelCasters(ModelPass& models) : models_(models) {
  casters_.draw = [&models](gpu::CommandList& commands, const Cascade& cascade) {
    const Ecef eye = cascade.origin + cascade.ecefFromLight * cascade.middle;
    models.drawCasters(commands, {.eye = eye,
                                  .clipFromEye = cascade.clipFrom(eye),
                                  .pixelMetres = cascade.texelMetres.x,
                                  .casters = scene::ShadowKind::kMap});
  };
}

const ShadowCasters& ModelCasters::of(const std::shared_ptr<const scene::Stage>& stage) {
  const bool reshaded = std::exchange(castingVersion_, models_.castingVersion()) != castingVersion_;
  if (!reshaded && stage && stage == stage_.lock() && stage->version == version_) return casters_;
  stage_ = stage;
  casters_.bounds.clear();
  casters_.receivers.clear();
  if (!stage) return casters_;
  version_ = stage->version;
  casters_.identity = std::make_shared<std::uint64_t>(version_);
  for (const scene::PlacedNode& node : stage->nodes) {
    if (!node.model || !node.shown) continue;
    const assets::Sphere& bounds = node.model->bounds;
    const BoundingSphere sphere{node.ecefFromNode * glm::dvec4(bounds.centre, 1),
                                bounds.radius * node.scale};
    casters_.receivers.emplace_back() = sphere;
    if (node.shadow == scene::ShadowKind::kMap) casters_.bounds.emplace_back() = sphere;
  }
  return casters_;
}

}  // namespace tellurion
