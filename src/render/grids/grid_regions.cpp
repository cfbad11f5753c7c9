#include "render/grids/grid_regions.h"

#include <array>

namespace tellurion {
namespace {

using Frame = GridRegion::Frame;

struct ZoneBlock {
  Bounds bounds;
  glm::dvec2 zoneSize;
};

constexpr std::array<ZoneBlock, 13> kZoneBlocks{{
    {{-180, -90, 180, -80}, {180, 10}},
    {{-180, -80, 180, 56}, {6, 8}},
    // Zone 32 is widened to take in western Norway.
    {{-180, 56, 0, 64}, {6, 8}},
    {{0, 56, 3, 64}, {3, 8}},
    {{3, 56, 12, 64}, {9, 8}},
    {{12, 56, 180, 64}, {6, 8}},
    {{-180, 64, 180, 72}, {6, 8}},
    // Around Svalbard the even zones are left out.
    {{-180, 72, 0, 84}, {6, 12}},
    {{0, 72, 9, 84}, {9, 12}},
    {{9, 72, 33, 84}, {12, 12}},
    {{33, 72, 42, 84}, {9, 12}},
    {{42, 72, 180, 84}, {6, 12}},
    {{-180, 84, 180, 90}, {180, 6}},
}};

// Around the grid's rectangle.
constexpr Bounds kBritishBounds{-10, 49, 4, 62.5};

// Also where they only meet, since a line on their common edge shows in both.
bool touch(const Bounds& a, const Bounds& b) {
  return a.west <= b.east && b.west <= a.east && a.south <= b.north && b.south <= a.north;
}

std::vector<GridRegion> zoneBlocksIn(const Bounds& area) {
  std::vector<GridRegion> regions;
  for (const ZoneBlock& block : kZoneBlocks) {
    if (touch(block.bounds, area))
      regions.push_back({Frame::kZones, block.bounds, {}, block.zoneSize});
  }
  return regions;
}

}  // namespace

glm::dvec2 GridRegion::toGrid(LatLon place) const {
  if (isInDegrees()) return {place.lon.degrees, place.lat.degrees};
  const GridPoint point = frame == Frame::kUtm ? toUtm(place, zone) : toBritishGrid(place);
  return {point.easting, point.northing};
}

LatLon GridRegion::fromGrid(glm::dvec2 point) const {
  if (isInDegrees()) return latLon(point.y, point.x);
  return frame == Frame::kUtm ? fromUtm({point.x, point.y}, zone)
                              : fromBritishGrid({point.x, point.y});
}

std::vector<GridRegion> gridZonesIn(const Bounds& area) {
  std::vector<GridRegion> zones;
  for (const GridRegion& block : zoneBlocksIn(area)) {
    const glm::dvec2 size = block.zoneSize;
    const Bounds& all = block.bounds;
    const auto columns = static_cast<int>((all.east - all.west) / size.x);
    const auto rows = static_cast<int>((all.north - all.south) / size.y);
    for (int i = 0; i < columns * rows; ++i) {
      const glm::ivec2 index(i % columns, i / columns);
      const glm::dvec2 corner = glm::dvec2(all.west, all.south) + glm::dvec2(index) * size;
      const Bounds zone{corner.x, corner.y, corner.x + size.x, corner.y + size.y};
      if (touch(zone, area)) zones.push_back({Frame::kUtm, zone, utmZoneAt(zone.centre())});
    }
  }
  return zones;
}

std::vector<GridRegion> gridRegionsIn(const Bounds& area, const GridSpacing& spacing) {
  if (spacing.kind == scene::GridKind::kLatLon) return {{Frame::kDegrees}};
  if (spacing.kind != scene::GridKind::kBritish) {
    return spacing.hasLines() ? gridZonesIn(area) : zoneBlocksIn(area);
  }
  if (!touch(kBritishBounds, area)) return {};
  return {{Frame::kBritish, kBritishBounds}};
}

}  // namespace tellurion
