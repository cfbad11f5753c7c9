#pragma once

#include "render/picture.h"
#include "scene/environment.h"
#include "terrain/camera.h"

namespace tellurion {

// For TerrainRequest::seaLevel. Nothing if the picture draws no water.
inline std::optional<float> seaLevelIn(const Picture& picture, const Camera& camera) {
  if (picture.light != Light::kSun || picture.drainSea || camera.projection == Projection::kMap) {
    return std::nullopt;
  }
  if (!picture.scene) return 0;
  return static_cast<float>(
      scene::environmentAt(picture.scene->settings, picture.time).sea.levelMetres);
}

}  // namespace tellurion
