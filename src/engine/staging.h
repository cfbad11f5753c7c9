#pragma once

#include "render/picture.h"
#include "scene/stage_builder.h"
#include "terrain/snapshot.h"

namespace tellurion {

// Stands a scene's nodes on the ground as it is drawn.
class Staging {
 public:
  explicit Staging(WarningSink warn) : warn_(std::move(warn)) {}

  // The picture's scene has its keyframes applied. Null if it has no nodes.
  std::shared_ptr<const scene::Stage> on(const std::shared_ptr<const Snapshot>& snapshot,
                                         const Picture& picture);

 private:
  WarningSink warn_;
  scene::StageBuilder builder_;
  std::shared_ptr<const Snapshot> ground_;
  std::uint64_t groundVersion_ = 0;
};

}  // namespace tellurion
