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

// The visible records of where someone went. A plain line on the ground may be one without times,
// or only a plan, so beside timed tracks it counts only with `linesToo`.
std::vector<Route> tracksOf(const scene::Scene& scene, bool linesToo = false);

struct Sector {
  std::string name;
  std::vector<scene::Polygon> areas;
};

// An area, a corridor or a ring is one sector, and a sector grid one for each cell.
std::vector<Sector> sectorsOf(const scene::Scene& scene, const scene::Item& item);
// Of the visible items.
std::vector<Sector> sectorsOf(const scene::Scene& scene);

}  // namespace tellurion
