#pragma once

#include <gmock/gmock.h>

#include "render/renderer.h"
#include "render/water/sea_level.h"
#include "terrain/terrain.h"
#include "terrain/test_ground.h"
#include "testing/support.h"

namespace tellurion {

inline constexpr Rgba kMagenta{255, 0, 255, 255};
inline const Picture kOnMagenta{.light = Light::kFlat, .background = kMagenta};

// Every test draws under the validation layers, and fails if they report anything.
class Drawing : public testing::Test {
 protected:
  void use(std::shared_ptr<const TileProvider> ground, const Body& body = {},
           const TerrainOptions& options = {}) {
    terrain_.emplace(std::move(ground), body, renderer_->uploader(), options);
  }

  Image draw(const TerrainFrame& frame, const Picture& picture = kOnMagenta) {
    frame_ = frame;
    renderer_->drawOffScreen(*frame.snapshot, picture);
    return renderer_->readBack();
  }

  Image draw(const TerrainRequest& request, const Picture& picture = kOnMagenta) {
    return draw(complete(request, picture), picture);
  }

  // With the side views that the picture needs, which depend on the ground in view.
  TerrainFrame complete(TerrainRequest request, const Picture& picture) {
    request.seaLevel = seaLevelIn(picture, request.camera);
    const auto submit = [this] { renderer_->submitUploads(); };
    const TerrainFrame frame = terrain_->complete(request, submit);
    const Snapshot& ground = *frame.snapshot;
    request.camera = frame.camera;
    request.sides = renderer_->sideViews(ground.view(), ground.body(), picture, &ground);
    return request.sides.empty() ? frame : terrain_->complete(request, submit);
  }

  std::unique_ptr<Renderer> renderer_ = valueOf(Renderer::create(
      valueOf(gpu::Instance::create(
          {.validation = [](const std::string& message) { ADD_FAILURE() << message; }})),
      nullptr));
  std::optional<Terrain> terrain_;
  TerrainFrame frame_;
};

}  // namespace tellurion
