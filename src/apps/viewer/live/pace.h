#pragma once

#include "navigation/stage.h"
#include "scene/scene.h"

namespace tellurion::viewer {

// Tells how far a running clock may get ahead of a picture before the difference would show.
class Pace {
 public:
  // In the scene's seconds, for a picture drawn at `drawn`. Infinite if nothing in view moves.
  scene::Seconds measure(const scene::Scene& scene, const Stage& stage, const Camera& camera,
                         scene::Time drawn, scene::Time now);

 private:
  // Of each list, the items that depend on the time, so that a large still layer is read once.
  std::map<scene::ItemList, std::vector<scene::ItemPtr>> timed_;
};

}  // namespace tellurion::viewer
