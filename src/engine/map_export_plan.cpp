#include "engine/area.h"
#include "engine/map_export_job.h"
#include "geo/tiling.h"
#include "scene/figures.h"
#include "terrain/mercator_window.h"

namespace tellurion {
namespace {

// About 1:10,000 on a phone.
constexpr std::uint32_t kWalkersLevel = 16;
constexpr std::uint64_t kMostTilesByDefault = 2000;
// A level's labels are laid out at once, on masks of three bits a pixel and in floats.
constexpr std::uint64_t kMostTiles = 100'000;
constexpr std::uint32_t kMostTilesASide = 4096;
// Around items, so that their symbols and labels have room.
constexpr double kMarginShare = 0.15, kLeastMarginMetres = 500;

Bounds withMargin(const Bounds& area) {
  const glm::dvec2 sides = sidesInMetres(area);
  const Bounds around = areaAround(
      area.centre(), std::max(kMarginShare * std::max(sides.x, sides.y), kLeastMarginMetres));
  const glm::dvec2 margin =
      glm::dvec2(around.east - around.west, around.north - around.south) / 2.0;
  const double south = std::max(area.south - margin.y, -90.0);
  const double north = std::min(area.north + margin.y, 90.0);
  if (area.east - area.west + 2 * margin.x >= 360) return {-180, south, 180, north};
  return Bounds::between(area.west - margin.x, south, area.east + margin.x, north);
}

Bounds usualArea(const World& world, const Picture& picture) {
  if (picture.scene) {
    const auto items = scene::boundsOf(*picture.scene, picture.scene->layers, picture.time);
    if (items) return withMargin(*items);
  }
  return boundsOf(world.inputs);
}

std::uint32_t levelOf(double level) {
  return static_cast<std::uint32_t>(std::clamp<double>(level, 0, kMaxLevel));
}

std::uint32_t levelThatHolds(const Bounds& area) {
  const glm::dvec2 sides = onMercator(area.south, area.east) - onMercator(area.north, area.west);
  return levelOf(-std::log2(std::max(sides.x, sides.y)));
}

std::uint32_t deepestUsefulLevel(const World& world, const Bounds& area) {
  const double metres = MercatorWindow{kTileSize}.pixelMetresAt(area.centre().lat);
  std::uint32_t deepest = kWalkersLevel;
  for (const InputSummary& input : world.inputs) {
    if (input.resolutionMetres <= 0 || !input.bounds.intersects(area)) continue;
    deepest = std::max(deepest, levelOf(std::round(std::log2(metres / input.resolutionMetres))));
  }
  return deepest;
}

std::uint64_t countTiles(const Bounds& area, LevelRange levels) {
  std::uint64_t tiles = 0;
  for (std::uint32_t level = levels.first; level <= levels.last; ++level) {
    tiles += TileBlock(area, level).count();
  }
  return tiles;
}

LevelRange levelsFor(const World& world, const MapExportRequest& request, const Bounds& area) {
  const std::uint32_t first = request.minLevel.value_or(
      std::min(levelThatHolds(area), request.maxLevel.value_or(kWalkersLevel)));
  if (request.maxLevel) return {first, *request.maxLevel};
  LevelRange levels{first, std::max(first, deepestUsefulLevel(world, area))};
  while (levels.last > first && countTiles(area, levels) > kMostTilesByDefault) --levels.last;
  return levels;
}

}  // namespace

Result<MapExportPlan> planMapExport(const World& world, const MapExportRequest& request) {
  const std::string name = request.output.string();
  for (const OpenedLayer& layer : world.opened) {
    if (layer.bulkBan) return tl::unexpected(*layer.bulkBan);
  }
  if (isInput(world, request.output)) {
    return fail(ErrorKind::kInvalid, "{}: this would write over an input. Choose another name.",
                name);
  }
  const Bounds area = request.bounds ? *request.bounds : usualArea(world, request.picture);
  if (area.south >= kMercatorLimit.degrees || area.north <= -kMercatorLimit.degrees) {
    return fail(ErrorKind::kInvalid,
                "{}: MBTiles end at 85° north and south. Choose an area nearer the equator.", name);
  }
  const LevelRange levels = levelsFor(world, request, area);
  if (levels.first > levels.last || levels.last > kMaxLevel) {
    return fail(ErrorKind::kUsage,
                "{}: there are no levels from {} to {}. Give the lower first, and at most {}.",
                name, levels.first, levels.last, kMaxLevel);
  }
  const std::uint64_t tiles = countTiles(area, levels);
  const TileBlock deepest(area, levels.last);
  if (tiles > kMostTiles || std::max(deepest.columns, deepest.rows) > kMostTilesASide) {
    return fail(ErrorKind::kInvalid,
                "{}: {} down to level {} is {} tiles, past the limit of 100,000, or 4,096 a side. "
                "Choose a smaller area or a lower level.",
                name, sidesText(area), levels.last, tiles);
  }
  return MapExportPlan{area, levels, tiles};
}

}  // namespace tellurion
