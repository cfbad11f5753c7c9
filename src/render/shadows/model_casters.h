#pragma once

#include "render/models/model_pass.h"
#include "render/shadows/shadow_pass.h"

namespace tellurion {

// A stage's models, as the shadows need them.
class ModelCasters {
 public:
  explicit ModelCasters(ModelPass& models);

  // `stage` may be null. The result holds until the next call.
  const ShadowCasters& of(const std::shared_ptr<const scene::Stage>& stage);

 private:
  const ModelPass& models_;
  std::uint64_t castingVersion_ = 0;
  ShadowCasters casters_;
  std::weak_ptr<const scene::Stage> stage_;
  std::uint64_t version_ = 0;
};

}  // namespace tellurion
