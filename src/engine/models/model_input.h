// Models as inputs, and views of them.
#pragma once

#include "engine/camera_request.h"
#include "engine/models/model_cache.h"
#include "scene/scene.h"

namespace tellurion {

// One item that shows the file, until standLooseModels moves it, on the Bonneville Salt Flats.
[[nodiscard]] Result<scene::Scene> sceneOfModel(const std::filesystem::path& file);

// Stands the models that are among `inputs` in a row from west to east: where the request looks, or
// else ahead of its camera, or else in the middle of the maps, which it then looks at.
[[nodiscard]] Result<> standLooseModels(std::span<const std::string> inputs, const World& world,
                                        scene::Scene& scene, CameraRequest& request);

// Reads the scene's models, and gives their files, which no output may overwrite.
std::vector<std::filesystem::path> filesOfModels(const scene::Scene& scene);

// A close view of the scene's models, at the request's angles, if they are all that it shows and
// the request leaves the distance open.
std::optional<Camera> cameraOnModels(const World& world, const scene::Scene& scene,
                                     scene::Time time, const CameraRequest& request,
                                     glm::ivec2 size, double exaggeration);

struct ModelSummary {
  glm::vec3 size;  // Its width, length and height at rest.
  std::size_t triangles = 0;
  std::vector<std::string> materials, parts;          // Only named parts.
  std::vector<std::pair<std::string, double>> clips;  // With their seconds.
};
[[nodiscard]] Result<ModelSummary> summariseModel(const std::filesystem::path& file,
                                                  const WarningSink& warn);

}  // namespace tellurion
