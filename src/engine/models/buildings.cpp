#include "engine/models/buildings.h"

#include "base/in_parallel.h"
#include "base/system.h"
#include "engine/models/building_mesh.h"
#include "engine/tiled_ground.h"
#include "scene/environment.h"
#include "scene/footing.h"

namespace tellurion {
namespace {

constexpr double kBlockDegrees = 0.01;
constexpr std::uint32_t kGroundLevel = 14;  // Texels of 10 m at most.

struct Footprint {
  const scene::Polygon* polygon;
  BuildingHeights heights;
};

// Its origin is at sea level under its first corner, which no exaggeration moves.
assets::Model modelOf(std::span<const Footprint> footprints, const World& world,
                      double exaggeration) {
  const Body& body = world.body;
  const LatLon origin = footprints[0].polygon->outer[0].place;
  const scene::Frame frame =
      scene::frameOn({upAt(origin)}, body.ellipsoid.toEcef({origin, body.geoid.seaLevel(origin)}));
  TiledGround ground(world, kGroundLevel);
  const GroundPoint groundAt = [&](LatLon place) {
    return (body.ellipsoid.toEcef(ground.at(place, exaggeration)) - frame[3]) * glm::dmat3(frame);
  };
  assets::Model model{.materials = {{.roughness = 0.85F}},
                      .meshes = {{.levels = {{}}}},
                      .parts = {{}},
                      .pieces = {{}}};
  for (const Footprint& footprint : footprints)
    addBuilding(*footprint.polygon, footprint.heights, groundAt, model.meshes[0]);
  return assets::withBounds(std::move(model));
}

}  // namespace

Buildings::Blocks Buildings::blocksOf(const std::vector<scene::ItemPtr>& items,
                                      const World& world) {
  std::map<std::pair<long, long>, std::vector<Footprint>> squares;
  for (const scene::ItemPtr& item : items) {
    const auto* drawing = item->as<scene::Drawing>();
    if (drawing == nullptr || drawing->figure.areas.empty() || drawing->extruded || !item->visible)
      continue;
    const auto heights = buildingHeightsOf(item->attributes);
    if (!heights) continue;
    for (const scene::Polygon& polygon : drawing->figure.areas) {
      if (polygon.outer.size() < 3) continue;
      const LatLon place = polygon.outer[0].place;
      squares[{std::lround(place.lat.degrees / kBlockDegrees),
               std::lround(place.lon.degrees / kBlockDegrees)}]
          .push_back({&polygon, *heights});
    }
  }
  std::vector<std::span<const Footprint>> groups;
  groups.reserve(squares.size());
  for (const auto& square : squares) groups.emplace_back(square.second);
  std::vector<assets::Model> models(groups.size());
  std::ignore = inParallel(groups.size(), usableProcessors(), {},
                           [&](std::size_t index, const std::stop_token&) {
                             models[index] = modelOf(groups[index], world, exaggeration_);
                             return Result<>();
                           });

  Blocks blocks;
  std::vector<scene::ItemPtr> made;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const std::string name = fmt::format("buildings:{}", ++made_);
    blocks.models.emplace(name, std::make_shared<const assets::Model>(std::move(models[i])));
    made.push_back(std::make_shared<const scene::Item>(
        scene::Item{.id = scene::newId(),
                    .position = {groups[i][0].polygon->outer[0].place, {0, Datum::kSeaLevel}},
                    .clamped = false,
                    .node = scene::Node{.model = scene::ModelUse{.file = name}}}));
  }
  blocks.items = std::make_shared<const std::vector<scene::ItemPtr>>(std::move(made));
  return blocks;
}

std::shared_ptr<const scene::Scene> Buildings::addedTo(
    const std::shared_ptr<const scene::Scene>& scene, scene::Time time, const World& world,
    double exaggeration) {
  const bool wanted = scene->settings.environment && environmentAt(scene->settings, time).buildings;
  if (!wanted || ground_.lock() != world.layers || exaggeration_ != exaggeration) {
    blocks_.clear();
    source_ = added_ = nullptr;
    ground_ = world.layers;
    exaggeration_ = exaggeration;
  }
  if (!wanted) return scene;
  if (std::exchange(source_, scene) == scene) return added_;

  scene::Scene added = *scene;
  auto earlier = std::exchange(blocks_, {});
  for (const scene::FlatLayer& flat : scene::flatLayers(*scene)) {
    const scene::ItemList& items = flat.layer->items;
    if (!flat.visible || blocks_.contains(items)) continue;
    blocks_.insert(earlier.extract(items));
    if (!blocks_.contains(items)) blocks_.emplace(items, blocksOf(*items, world));
    added.layers.push_back({.id = scene::newId(),
                            .locked = true,
                            .opacity = flat.opacity,
                            .items = blocks_[items].items});
  }
  return added_ = std::make_shared<const scene::Scene>(std::move(added));
}

std::shared_ptr<const assets::Model> Buildings::find(const std::string& file) const {
  for (const auto& [items, blocks] : blocks_) {
    if (const auto found = blocks.models.find(file); found != blocks.models.end())
      return found->second;
  }
  return nullptr;
}

}  // namespace tellurion
