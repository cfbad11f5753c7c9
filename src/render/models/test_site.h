#pragma once

#include "render/test_drawing.h"
#include "scene/test_stage.h"

namespace tellurion {

// Draws nodes on level grey ground. Positions are east, north and up from the middle of the site.
class DrawingSite : public Drawing {
 protected:
  DrawingSite() {
    auto ground = std::make_shared<TestGround>();
    ground->colour = [](LatLon) { return Rgba{128, 128, 128, 255}; };
    use(ground);
    site_.settings.epoch = *scene::timeIn("2025-06-21T11:30Z");
  }

  void lookAt(glm::dvec3 target, double range, double heading, double pitch) {
    request_.camera = cameraLookingAt(kWgs84.toGeodetic(scene::TestStage::ecefOf(target)), range,
                                      Degrees(heading), Degrees(pitch));
  }

  Picture pictureIn(Light light, scene::Seconds sinceEpoch = {}) {
    site_.settings.light = light;
    const auto shown = site_.scene();
    return {.light = light,
            .scene = shown,
            .time = site_.settings.epoch + sinceEpoch,
            .stage = site_.at(shown, sinceEpoch)};
  }
  Image drawIn(Light light, scene::Seconds sinceEpoch = {}) {
    return draw(request_, pictureIn(light, sinceEpoch));
  }

  // In the picture that was last drawn.
  glm::ivec2 pixelOf(glm::dvec3 local) const {
    return frame_.snapshot->view().project(scene::TestStage::ecefOf(local)).value();
  }
  Rgba colourAt(const Image& image, glm::dvec3 local) const {
    return image.at(pixelOf(local).x, pixelOf(local).y);
  }

  scene::TestStage site_;
  TerrainRequest request_{.size = {256, 192}};
};

}  // namespace tellurion
