#pragma once

#include "engine/camera_request.h"
#include "scene/scene.h"

namespace tellurion {

// Around what is shown of the items. Nothing if there are none.
std::optional<Bounds> boundsOfShownItems(const scene::Scene& scene, scene::Time time);

// With room for the symbols and labels at the edges, and some ground around a single point.
Bounds withMargin(const Bounds& items);

// As resolveCamera. Unless the request places it, it is the scene's camera, or else frames the
// items and the maps.
[[nodiscard]] Result<Camera> resolveCamera(const World& world, const scene::Scene& scene,
                                           scene::Time time, const CameraRequest& request,
                                           glm::ivec2 size, double exaggeration = 1);

}  // namespace tellurion
