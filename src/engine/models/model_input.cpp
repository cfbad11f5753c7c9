#include "engine/models/model_input.h"

#include <algorithm>
#include <set>

#include "engine/drawn_ground.h"
#include "engine/tiled_ground.h"
#include "scene/stage_builder.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::uint32_t kGroundLevel = 18;
constexpr std::size_t kMostGroundTiles = 64;  // Models on more are seen from afar.
constexpr double kWidestCloseView = 3000;     // Its radius, in metres.

std::string wholePathOf(const fs::path& file) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored) / file.filename();
}

struct Box {
  void add(const glm::dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  glm::dvec3 low{HUGE_VAL}, high{-HUGE_VAL};
};

Box boxOf(const assets::Model& model) {
  Box box;
  for (const assets::Piece& piece : model.pieces) {
    for (const assets::ModelVertex& vertex : model.meshes[piece.mesh].vertices) {
      box.add(assets::posedPoint(model, piece, vertex, model.restPose));
    }
  }
  return box;
}

std::shared_ptr<const assets::Model> keptModel(const std::string& file) {
  return modelOf(loadModel(file, Keep::kForTheView));
}

}  // namespace

Result<scene::Scene> sceneOfModel(const fs::path& file) {
  const std::string path = wholePathOf(file);
  const auto loaded = loadModel(path, Keep::kForTheView);
  if (!loaded->file()) return failure(loaded->file());
  // Its origin may be in its middle, as an aircraft's is.
  const double lift = std::max(-boxOf(loaded->file()->model).low.z, 0.0);
  const auto item = std::make_shared<const scene::Item>(scene::Item{
      .id = scene::newId(),
      .name = file.stem().string(),
      .position = {latLon(40.78, -113.82)},
      .style = {.labelled = false},
      .node = scene::Node{.offset = {0, 0, lift}, .model = scene::ModelUse{.file = path}}});
  return scene::Scene{
      .layers = {{.id = scene::newId(),
                  .name = item->name,
                  .items = std::make_shared<const std::vector<scene::ItemPtr>>(1, item)}}};
}

Result<> standLooseModels(std::span<const std::string> inputs, const World& world,
                          scene::Scene& scene, CameraRequest& request) {
  std::set<std::string> files;
  for (const std::string& input : inputs) {
    if (isModelFile(input)) files.insert(wholePathOf(input));
  }
  std::vector<scene::Layer*> layers;
  for (scene::Layer& layer : scene.layers) {
    const auto& node =
        layer.items->size() == 1 ? layer.items->front()->node : scene::Shared<scene::Node>();
    if (node && node->model && files.contains(node->model->file)) layers.push_back(&layer);
  }
  if (layers.empty()) return {};

  LatLon place = layers[0]->items->front()->position.place;
  if (request.lookAt || request.at) {
    const auto found =
        PositionFinder(&world, request.warn).find(request.lookAt ? *request.lookAt : *request.at);
    if (!found) return failure(found);
    place = found->place.position;
  } else if (!world.inputs.empty()) {
    place = middleOf(boundsOf(world.inputs));
  }
  if (!request.at) request.lookAt = place;

  double east = 0;
  for (scene::Layer* layer : layers) {
    scene::Item item = *layer->items->front();
    scene::Node node = *item.node;
    const auto model = keptModel(node.model->file);
    const double radius = model ? model->bounds.radius : 0;
    node.offset.x = layer == layers[0] ? 0 : east + radius;
    east = node.offset.x + radius;
    if (request.at) {
      const double heading = request.heading.value_or(Degrees(0)).radians();
      node.offset += glm::dvec3(std::sin(heading), std::cos(heading), 0) * 4.0 * radius;
    }
    item.position.place = place;
    item.node = std::move(node);
    layer->items = std::make_shared<const std::vector<scene::ItemPtr>>(
        1, std::make_shared<const scene::Item>(std::move(item)));
  }
  return {};
}

std::vector<fs::path> filesOfModels(const scene::Scene& scene) {
  std::set<std::string_view> seen;
  std::vector<fs::path> files;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (!item->node || !item->node->model || !seen.insert(item->node->model->file).second)
        continue;
      const auto loaded = loadModel(item->node->model->file, Keep::kForTheView);
      if (loaded->file()) std::ranges::copy(loaded->file()->files, std::back_inserter(files));
    }
  }
  return files;
}

std::optional<Camera> cameraOnModels(const World& world, const scene::Scene& scene,
                                     scene::Time time, const CameraRequest& request,
                                     glm::ivec2 size, double exaggeration) {
  const LatLon* lookAt = request.lookAt ? std::get_if<LatLon>(&*request.lookAt) : nullptr;
  if (request.at || request.range || request.altitude || request.projection == Projection::kMap ||
      (lookAt == nullptr && (request.lookAt || scene.settings.camera || !world.inputs.empty()))) {
    return std::nullopt;
  }
  const Ellipsoid& ellipsoid = world.body.ellipsoid;
  TiledGround tiled(world, kGroundLevel);
  const auto place = [&](const glm::dvec3& up, StatedHeight height) {
    const LatLon at = placeWithNormal(up);
    const double stretch = height.datum == Datum::kGround ? exaggeration : 0;
    const Result<Geodetic> ground = tiled.tiles() < kMostGroundTiles
                                        ? Result<Geodetic>(tiled.at(at, stretch))
                                        : drawnGround(world, at, stretch);
    const double base = ground && height.datum != Datum::kEllipsoid ? ground->height.metres : 0;
    return ellipsoid.toEcef(
        {at, EllipsoidHeight(base +
                             height.metres * (height.datum == Datum::kGround ? 1 : exaggeration))});
  };
  const auto stage = scene::StageBuilder().at(std::make_shared<const scene::Scene>(scene), time,
                                              {.place = place, .model = keptModel});
  if (!stage || stage->models.empty() ||
      (lookAt == nullptr && stage->nodes.size() < countItems(scene)))
    return std::nullopt;

  std::vector<std::pair<Ecef, double>> spheres;
  Box box;
  for (const scene::PlacedNode& node : stage->nodes) {
    if (node.model == nullptr || !node.shown) continue;
    const auto& [centre, radius] =
        spheres.emplace_back(node.ecefFromNode * glm::dvec4(node.model->bounds.centre, 1),
                             node.model->bounds.radius * node.scale);
    box.add(centre - radius);
    box.add(centre + radius);
  }
  if (spheres.empty()) return std::nullopt;
  const Ecef middle = (box.low + box.high) / 2.0;
  double reach = 0.01;
  for (const auto& [centre, radius] : spheres)
    reach = std::max(reach, glm::distance(centre, middle) + radius);
  const Geodetic target = ellipsoid.toGeodetic(middle);
  const bool lookedAt = lookAt == nullptr ||
                        glm::distance(ellipsoid.toEcef({*lookAt, target.height}), middle) <= reach;
  if ((reach > kWidestCloseView && spheres.size() > 1) || !lookedAt) return std::nullopt;

  // From ahead and to one side of what faces north.
  const double half =
      std::atan(std::tan(request.fov.radians() / 2) * std::min(1.0, 1.0 * size.y / size.x));
  Camera camera =
      cameraLookingAt(target, 1.05 * reach / std::sin(half), request.heading.value_or(Degrees(140)),
                      request.pitch.value_or(Degrees(-15)), ellipsoid);
  camera.roll.degrees += request.roll.degrees;
  camera.fov = request.fov;
  return camera;
}

Result<ModelSummary> summariseModel(const fs::path& file, const WarningSink& warn) {
  return readModel(file).map([&](const ModelFile& read) {
    if (warn) std::ranges::for_each(read.warnings, warn);
    const assets::Model& model = read.model;
    const Box box = boxOf(model);
    ModelSummary summary{box.high - box.low};
    std::set<std::uint32_t> used;
    for (const assets::Piece& piece : model.pieces) {
      summary.triangles += model.meshes[piece.mesh].levels[0].indices.size() / 3;
      used.insert(model.meshes[piece.mesh].material);
    }
    for (const std::uint32_t material : used)
      summary.materials.push_back(model.materials[material].name);
    for (const assets::Part& part : model.parts) {
      if (!part.name.empty()) summary.parts.push_back(part.name);
    }
    for (const assets::Clip& clip : model.clips)
      summary.clips.emplace_back(clip.name, clip.seconds);
    return summary;
  });
}

}  // namespace tellurion
