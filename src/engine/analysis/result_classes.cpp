#include "engine/analysis/result_classes.h"

#include "geo/geodesic.h"

namespace tellurion {
namespace {

constexpr int kRimPoints = 180;
constexpr int kPointsOnSide = 128;
// A field that reaches far past the data is not followed there.
constexpr std::size_t kMostCellsAdded = 30'000'000;

Window windowOf(const Ground& ground, const SightField& field) {
  std::vector<LatLon> rim{field.site};
  for (int i = 0; i <= kRimPoints; ++i) {
    const Degrees bearing(field.bearing.degrees +
                          field.sweep.degrees * (1.0 * i / kRimPoints - 0.5));
    rim.push_back(destination(field.site, {field.outerMetres, bearing}, ground.ellipsoid()));
  }
  std::vector<glm::dvec2> cells(rim.size());
  ground.locate(rim, cells);
  std::erase_if(cells, [](glm::dvec2 cell) { return !(glm::length(cell) < 1e9); });
  return cells.empty() ? Window{} : windowAround(cells, 0);
}

// Makes the cells of a field unknown, until they are found to have a value.
void markAsked(const Ground& ground, const SightField& field, ResultClasses& classes) {
  std::optional<PlacedField> placed = placeField(ground, field);
  if (!placed) return;
  const Window part = placed->window = common(widened(windowOf(ground, field), 2), classes.window);
  const std::vector<float> level(std::max(part.width, 0));
  std::vector<Verdict> row(level.size());
  for (int y = 0; y < part.height && part.width > 0; ++y) {
    markField(*placed, y, level.data(), row);
    std::uint16_t* cells =
        &classes.cells.at(part.x - classes.window.x, part.y - classes.window.y + y);
    for (int x = 0; x < part.width; ++x) {
      if (row[x] != Verdict::kUnknown) cells[x] = classes.unknown;
    }
  }
}

}  // namespace

ResultClasses classesOf(const ResultRaster& result) {
  Window window = result.window;
  for (const SightField& field : result.fields)
    window = around(window, windowOf(*result.ground, field));
  if (cellCount(window) > cellCount(result.window) + kMostCellsAdded) window = result.window;
  ResultClasses classes{
      window, {window.width, window.height}, static_cast<std::uint16_t>(result.legend.size() + 1)};
  for (const SightField& field : result.fields) markAsked(*result.ground, field, classes);

  for (int y = 0; y < result.window.height && result.window.width > 0; ++y) {
    std::uint16_t* cells =
        &classes.cells.at(result.window.x - window.x, result.window.y - window.y + y);
    float last = NAN;
    std::uint16_t lastClass = 0;
    for (int x = 0; x < result.window.width; ++x) {
      const float value = result.valueAt(x, y);
      if (std::isnan(value)) continue;
      if (std::exchange(last, value) != value) {
        const LegendEntry* entry = result.entryOf(value);
        const bool drawn = entry != nullptr && entry->colour.a > 0;
        lastClass = static_cast<std::uint16_t>(drawn ? entry - result.legend.data() + 1 : 0);
      }
      cells[x] = lastClass;
    }
  }
  return classes;
}

Bounds boundsOf(const WorldGround& ground, Window window) {
  const glm::dvec2 corner(window.x, window.y), size(window.width, window.height);
  std::vector<glm::dvec2> border{corner + size / 2.0};
  for (int i = 0; i <= kPointsOnSide; ++i) {
    const double t = 1.0 * i / kPointsOnSide;
    for (const glm::dvec2 share : {glm::dvec2(t, 0), {t, 1}, {0, t}, {1, t}})
      border.push_back(corner + share * size);
  }
  const std::vector<LatLon> places = ground.placesOf(border);
  const double middle = places[0].lon.degrees;
  glm::dvec2 low(INFINITY), high(-INFINITY);
  for (const LatLon place : places) {
    if (std::isnan(place.lat.degrees)) continue;
    const glm::dvec2 point(middle + std::remainder(place.lon.degrees - middle, 360),
                           place.lat.degrees);
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  // Only a border that circles a pole spans more than half of the longitudes.
  if (high.x - low.x <= 180)
    return Bounds::between(low.x, std::max(low.y, -90.0), high.x, std::min(high.y, 90.0));
  return high.y > 0 ? Bounds{-180, low.y, 180, 90} : Bounds{-180, -90, 180, high.y};
}

}  // namespace tellurion
