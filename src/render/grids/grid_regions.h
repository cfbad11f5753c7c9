// Divides the Earth into the regions over which a grid's coordinates are smooth.
#pragma once

#include "geo/bounds.h"
#include "geo/map_grids.h"
#include "render/grids/grid_spacing.h"

namespace tellurion {

struct GridRegion {
  enum class Frame : std::uint8_t {
    kDegrees,  // Longitude and latitude.
    kZones,    // The same, for a block of equal zones, whose edges are its lines.
    kUtm,      // One zone in one band of latitude, or half of UPS.
    kBritish,
  };

  Frame frame;
  Bounds bounds;
  UtmZone zone;           // Of kUtm.
  glm::dvec2 zoneSize{};  // Of kZones, in degrees, counted from the south-west corner.

  bool isInDegrees() const { return frame == Frame::kDegrees || frame == Frame::kZones; }
  glm::dvec2 toGrid(LatLon place) const;
  LatLon fromGrid(glm::dvec2 point) const;
};

// Those that touch an area, which does not cross the antimeridian.
std::vector<GridRegion> gridRegionsIn(const Bounds& area, const GridSpacing& spacing);

// Each zone in each band, likewise.
std::vector<GridRegion> gridZonesIn(const Bounds& area);

}  // namespace tellurion
