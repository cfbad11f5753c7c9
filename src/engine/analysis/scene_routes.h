// The routes and sectors of a scene.
#pragma once

#include "analysis/routes/route.h"
#include "scene/scene.h"

namespace tellurion {

// Its track, or else the lines of its drawing. It has no segments if the item has neither.
Route routeOf(const scene::Item& item);
// Of the visible items that have one.
std::vector<Route> routesOf(const scene::Scene& scene);

// It holds the verdict, on each part of a sight line that was kept in a plan.
inline constexpr std::string_view kSightLineAttribute = "sight_line";

// Whether it may be a record of where someone went: a track, or a plain line, as a track without
// times is. Planned routes, boundaries and the like are not.
bool isWalked(const scene::Item& item);
// Of the visible items that are.
std::vector<Route> tracksOf(const scene::Scene& scene);

struct Sector {
  std::string name;
  std::vector<scene::Polygon> areas;
};

// An area, a corridor or a ring is one sector, and a sector grid one for each cell.
std::vector<Sector> sectorsOf(const scene::Scene& scene, const scene::Item& item);
// Of the visible items.
std::vector<Sector> sectorsOf(const scene::Scene& scene);

}  // namespace tellurion
