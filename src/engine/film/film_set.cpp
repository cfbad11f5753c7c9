#include "engine/film/film_set.h"

#include "engine/drawn_ground.h"
#include "engine/models/model_cache.h"
#include "scene/animation.h"
#include "scene/motion.h"
#include "scene/stage_builder.h"

namespace tellurion {
namespace {

// The item and its ancestors alone, so that a large scene is not staged for every sample.
std::shared_ptr<const scene::Scene> lineageOf(const scene::Scene& scene, const scene::Item& item) {
  std::vector<scene::ItemPtr> items;
  scene::IdSet seen;
  for (scene::ItemPtr next = findItem(scene, item.id); next && seen.insert(next->id).second;
       next = next->node ? findItem(scene, next->node->parent) : nullptr) {
    items.push_back(next);
  }
  const scene::Layer layer{
      .items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(items))};
  return std::make_shared<const scene::Scene>(
      scene::Scene{.layers = {layer}, .settings = scene.settings});
}

}  // namespace

Geodetic FilmSet::resolve(const scene::Position& position) const {
  const auto& [place, height] = position;
  if (height.datum == Datum::kGround)
    return {place, EllipsoidHeight(groundAt(place).metres + height.metres * exaggeration)};
  const double sea = body.geoid.seaLevel(place).metres;
  const double aboveSea = height.datum == Datum::kSeaLevel ? height.metres : height.metres - sea;
  return {place, EllipsoidHeight(sea + aboveSea * exaggeration)};
}

scene::Position FilmSet::positionOf(const scene::Item& item, scene::Time time) const {
  if (!item.node && !item.animation) return scene::positionAt(*scene, item, time);
  const auto lineage = sceneAt(lineageOf(*scene, item), time);
  if (!item.node) return scene::positionAt(*scene, *findItem(*lineage, item.id), time);
  const auto place = [this](const glm::dvec3& up, StatedHeight height) {
    return body.ellipsoid.toEcef(resolve({placeWithNormal(up), height}));
  };
  const auto stage = scene::StageBuilder().at(lineage, time, {.place = place, .model = model});
  const Geodetic origin = body.ellipsoid.toGeodetic(stage->find(item.id)->origin());
  const double aboveSea = origin.height.metres - body.geoid.seaLevel(origin.place).metres;
  return {origin.place, {exaggeration > 0 ? aboveSea / exaggeration : 0, Datum::kSeaLevel}};
}

FilmSet filmSetOf(const World& world, std::shared_ptr<const scene::Scene> scene,
                  double exaggeration) {
  const auto groundAt = [world, exaggeration](LatLon place) {
    const auto ground = drawnGround(world, place, exaggeration);
    return ground ? ground->height : world.body.geoid.seaLevel(place);
  };
  const auto model = [](const std::string& file) {
    return modelOf(loadModel(file, Keep::kForTheView));
  };
  return {world.body,   scene ? std::move(scene) : std::make_shared<const scene::Scene>(),
          exaggeration, groundAt,
          model,        world.system};
}

}  // namespace tellurion
