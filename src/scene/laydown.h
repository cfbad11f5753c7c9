// Placing many items at once.
#pragma once

#include <span>

#include "scene/scene.h"

namespace tellurion::scene {

inline constexpr std::size_t kMaxLaidDown = 100'000;

// Evenly from end to end. One alone is halfway.
[[nodiscard]] Result<std::vector<LatLon>> placesAlong(const Path& line, std::size_t count,
                                                      const Ellipsoid& on = kWgs84);
// From the start, for as long as they fit.
[[nodiscard]] Result<std::vector<LatLon>> placesEvery(const Path& line, double metres,
                                                      const Ellipsoid& on = kWgs84);

// A square grid through the area's middle, whose columns run along `bearing`. Row by row from the
// top left, without those outside the area or in its holes.
[[nodiscard]] Result<std::vector<LatLon>> placesInArea(const Polygon& area, double spacingMetres,
                                                       Degrees bearing = {},
                                                       const Ellipsoid& on = kWgs84);
// The middles of the cells between four corners, which run clockwise from the first cell's.
[[nodiscard]] Result<std::vector<LatLon>> placesInGrid(const std::array<LatLon, 4>& corners,
                                                       int rows, int columns,
                                                       const Ellipsoid& on = kWgs84);

// "Team 4", "Team 5" and so on for "Team" or "Team 1", if "Team 3" is the highest in the scene.
std::vector<std::string> nextNames(const Scene& scene, std::string_view name, std::size_t count);

// A copy of `model` at each place, with a new id and the next name.
std::vector<ItemPtr> laidDown(const Scene& scene, const Item& model,
                              std::span<const LatLon> places);

// With new ids. A ring that follows one of the items follows its copy.
std::vector<Item> copiesOf(std::span<const ItemPtr> items);
// Likewise for all of a scene, so that it can be added to one that it shares ids with.
Scene withNewIds(Scene scene);

// Numbers on those of the names that end in a number and are in use in the scene.
void numberOn(const Scene& scene, std::vector<Item>& items);

std::vector<ItemPtr> shared(std::vector<Item> items);

}  // namespace tellurion::scene
