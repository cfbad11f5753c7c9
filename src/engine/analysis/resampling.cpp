#include "engine/analysis/resampling.h"

#include <glm/glm.hpp>

namespace tellurion {
namespace {

// Between the known ones of the four nearest centres, if the cell that holds the point is known.
// So a source reaches to its very edge, and leaves no seam beside the next.
float heightIn(const HeightRows& source, glm::dvec2 cell) {
  const Window& window = source.window;
  const glm::dvec2 point = cell - 0.5;
  if (!(point.x >= window.x && point.y >= window.y && point.x < window.x + window.width - 1 &&
        point.y < window.y + window.height - 1))
    return std::nanf("");
  const glm::ivec2 corner = glm::floor(point);
  const glm::dvec2 t = point - glm::dvec2(corner);
  if (std::isnan(source.at(corner.x + int{t.x >= 0.5}, corner.y + int{t.y >= 0.5})))
    return std::nanf("");
  double sum = 0;
  double weights = 0;
  for (int i = 0; i < 4; ++i) {
    const float height = source.at(corner.x + i % 2, corner.y + i / 2);
    if (std::isnan(height)) continue;
    const double weight = (i % 2 != 0 ? t.x : 1 - t.x) * (i / 2 != 0 ? t.y : 1 - t.y);
    sum += weight * height;
    weights += weight;
  }
  return static_cast<float>(sum / weights);
}

}  // namespace

Window windowAroundKnown(std::vector<glm::dvec2> cells) {
  std::erase_if(cells, [](glm::dvec2 cell) { return !(glm::length(cell) < 1e9); });
  return cells.empty() ? Window{} : windowAround(cells, 2);
}

Lattice<glm::dvec2> cellsAcross(const GridView& from, Window window, double metresApart,
                                const GridView& to) {
  return {window, std::clamp(metresApart / from.cellMetres(), 2.0, 256.0),
          [&](const std::vector<glm::dvec2>& cells) { return to.cellsOf(from.placesOf(cells)); }};
}

Result<> fillFrom(const GridView& source, const GridView& grid, const HeightRows& heights,
                  const std::stop_token& stop) {
  const Window& window = heights.window;
  const auto isVoid = [](float height) { return std::isnan(height); };
  bool anyVoid = false;
  for (int y = window.y; y < window.y + window.height && !anyVoid; ++y)
    anyVoid = std::ranges::any_of(heights.row(y), isVoid);
  if (!anyVoid) return {};

  const Lattice<glm::dvec2> cells = cellsAcross(grid, window, 500, source);
  const Window needed = common(windowAroundKnown(cells.nodes()), widened(source.extent(), 2));
  if (needed.width == 0) return {};
  Raster<float> own(needed.width, needed.height);
  const HeightRows rows{needed, own.pixels.data(), static_cast<std::size_t>(needed.width)};
  if (auto read = source.read(rows, stop); !read) return read;
  for (int y = window.y; y < window.y + window.height; ++y) {
    for (int x = window.x; x < window.x + window.width; ++x) {
      if (float& height = heights.at(x, y); isVoid(height)) height = heightIn(rows, cells.at(x, y));
    }
  }
  return {};
}

}  // namespace tellurion
