#include "engine/analysis/scene_routes.h"

#include "engine/analysis/scene_sectors.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

using scene::Drawing;

template <class Visit>
void forEachVisibleItem(const scene::Scene& scene, Visit visit) {
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (flat.visible && item->visible) visit(*item);
    }
  }
}

std::vector<Route> routesWhere(const scene::Scene& scene, bool (*wanted)(const scene::Item&)) {
  std::vector<Route> routes;
  forEachVisibleItem(scene, [&](const scene::Item& item) {
    if (!wanted(item)) return;
    if (Route route = routeOf(item); !route.segments.empty()) routes.push_back(std::move(route));
  });
  return routes;
}

bool isWalked(const scene::Item& item) {
  if (item.attributes.find(kSightLineAttribute)) return false;
  const auto* drawing = item.as<Drawing>();
  return item.track || (drawing != nullptr && drawing->kind == Drawing::Kind::kPlain &&
                        item.clamped && !drawing->figure.lines.empty());
}

}  // namespace

Route routeOf(const scene::Item& item) {
  Route route{.name = item.name, .clamped = item.clamped};
  const auto add = [&](const auto& points, auto positionOf) {
    if (points.empty()) return;
    std::vector<Waypoint>& segment = route.segments.emplace_back();
    for (const auto& point : points) {
      const scene::Position& position = std::invoke(positionOf, point);
      segment.push_back({position.place, position.height});
    }
  };
  if (item.track) {
    for (const std::vector<scene::Fix>& fixes : item.track->segments)
      add(fixes, &scene::Fix::position);
  } else if (const auto* drawing = item.as<Drawing>()) {
    for (const scene::Path& line : drawing->figure.lines) add(line, std::identity());
  }
  return route;
}

std::vector<Route> routesOf(const scene::Scene& scene) {
  return routesWhere(scene, [](const scene::Item&) { return true; });
}

std::vector<Route> tracksOf(const scene::Scene& scene, bool linesToo) {
  std::vector<Route> timed =
      routesWhere(scene, [](const scene::Item& item) { return item.track != nullptr; });
  return timed.empty() || linesToo ? routesWhere(scene, isWalked) : timed;
}

std::vector<Sector> sectorsOf(const scene::Scene& scene, const scene::Item& item) {
  return sectorsOf(scene, item, openingTime(scene));
}

std::vector<Sector> sectorsOf(const scene::Scene& scene) {
  const scene::Time time = openingTime(scene);
  std::vector<Sector> sectors;
  forEachVisibleItem(scene, [&](const scene::Item& item) {
    std::ranges::move(sectorsOf(scene, item, time), std::back_inserter(sectors));
  });
  return sectors;
}

}  // namespace tellurion
