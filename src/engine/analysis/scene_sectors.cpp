#include "engine/analysis/scene_sectors.h"

#include "scene/figures.h"
#include "scene/motion.h"

namespace tellurion {

std::vector<Sector> sectorsOf(const scene::Scene& scene, const scene::Item& item,
                              scene::Time time) {
  using Kind = scene::Drawing::Kind;
  if (const auto* ring = item.as<scene::Ring>()) {
    // A small ring's area too must be right to four figures.
    const double tolerance = std::clamp(ring->outerMetres * 1e-4, 0.01, 0.5);
    return {{item.name, scene::figureOf(*ring, scene::positionAt(scene, item, time).place,
                                        tolerance, scene.settings.home.ellipsoid)
                            .areas}};
  }
  const auto* drawing = item.as<scene::Drawing>();
  if (drawing == nullptr || drawing->kind == Kind::kArrow) return {};
  std::vector<scene::Polygon> areas =
      scene::figureOf(*drawing, scene.settings.home.ellipsoid).areas;
  if (areas.empty()) return {};
  const std::vector<scene::PartName> cells =
      scene::partNamesOf(*drawing, scene.settings.home.ellipsoid);
  if (drawing->kind != Kind::kSectorGrid || cells.size() != areas.size())
    return {{item.name, std::move(areas)}};
  std::vector<Sector> sectors;
  sectors.reserve(areas.size());
  for (std::size_t i = 0; i < areas.size(); ++i)
    sectors.push_back(
        {item.name + (item.name.empty() ? "" : " ") + cells[i].text, {std::move(areas[i])}});
  return sectors;
}

}  // namespace tellurion
