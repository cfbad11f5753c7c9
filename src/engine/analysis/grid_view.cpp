#include "engine/analysis/grid_view.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>

#include "geo/ellipsoid.h"
#include "tiles/tile_source.h"

namespace tellurion {

GridView::GridView(std::shared_ptr<const HeightField> grid, LatLon anchor, double widestMetres)
    : grid_(std::move(grid)),
      anchor_(anchor),
      size_(grid_->layout().width, grid_->layout().height) {
  const bool wraps = grid_->layout().wrapsAround;
  while (2 * cellMetres() <= widestMetres && std::min(size_.x, size_.y) >= 4 &&
         !(wraps && size_.x % 2 != 0)) {
    ++reduction_;
    size_ = (size_ + 1) / 2;
  }
  if (!wraps) return;
  glm::dvec2 cell;
  grid_->locate({&anchor, 1}, {&cell, 1});
  const double column = std::ldexp(cell.x, -reduction_);
  anchorColumn_ = std::isfinite(column) ? column - size_.x * std::floor(column / size_.x) : 0;
}

double GridView::cellMetres() const {
  return std::ldexp(grid_->layout().cellMetres, reduction_);
}

Window GridView::extent() const {
  if (!grid_->layout().wrapsAround) return {0, 0, size_.x, size_.y};
  return {static_cast<int>(anchorColumn_) - size_.x / 2 - 2, 0, size_.x + 4, size_.y};
}

void GridView::locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const {
  grid_->locate(places, cells);
  const double scale = std::ldexp(1.0, -reduction_);
  for (glm::dvec2& cell : cells.first(places.size())) {
    cell *= scale;
    if (grid_->layout().wrapsAround)
      cell.x -= size_.x * std::round((cell.x - anchorColumn_) / size_.x);
  }
}

std::vector<glm::dvec2> GridView::cellsOf(std::span<const LatLon> places) const {
  std::vector<glm::dvec2> cells(places.size());
  locate(places, cells);
  return cells;
}

// Newton's method from the anchor, in steps along the globe so that a pole is no obstacle.
std::vector<LatLon> GridView::placesOf(std::span<const glm::dvec2> cells) const {
  // In radians. A last step of 20 m leaves less than a millimetre.
  constexpr double kProbe = 1e-7, kLastStep = 3e-6, kLongestStep = 0.2;
  constexpr int kMostSteps = 24;
  std::vector<LatLon> places(cells.size(), anchor_);
  std::vector<std::size_t> open(cells.size());
  std::iota(open.begin(), open.end(), 0);
  for (int round = 0; round < kMostSteps && !open.empty(); ++round) {
    // In the first round all are at the anchor.
    const std::size_t distinct = round == 0 ? 1 : open.size();
    std::vector<LatLon> probes;
    std::vector<glm::dmat3> axes;
    for (const std::size_t i : std::span(open).first(distinct)) {
      const glm::dmat3& local = axes.emplace_back(ecefFromLocal(places[i]));
      probes.insert(probes.end(), {places[i], placeWithNormal(local[2] + kProbe * local[0]),
                                   placeWithNormal(local[2] + kProbe * local[1])});
    }
    const std::vector<glm::dvec2> found = cellsOf(probes);
    std::vector<std::size_t> still;
    for (std::size_t n = 0; n < open.size(); ++n) {
      const glm::dvec2* at = &found[3 * (n % distinct)];
      glm::dvec2 step = glm::inverse(glm::dmat2(at[1] - at[0], at[2] - at[0])) *
                        (cells[open[n]] - at[0]) * kProbe;
      const double length = glm::length(step);
      if (length > kLongestStep) step *= kLongestStep / length;
      places[open[n]] = placeWithNormal(glm::normalize(axes[n % distinct] * glm::dvec3(step, 1)));
      if (length > kLastStep) still.push_back(open[n]);
    }
    open = std::move(still);
  }
  for (const std::size_t i : open) places[i] = latLon(std::nan(""), std::nan(""));
  return places;
}

Result<> GridView::read(const HeightRows& into, const std::stop_token& stop) const {
  const Window& window = into.window;
  const bool wraps = grid_->layout().wrapsAround;
  if (cellCount(common(window, {wraps ? window.x : 0, 0, wraps ? window.width : size_.x,
                                size_.y})) < cellCount(window)) {
    for (int y = window.y; y < window.y + window.height; ++y)
      std::ranges::fill(into.row(y), kVoidHeight);
  }
  const int firstTurn = wraps ? window.x - (window.x % size_.x + size_.x) % size_.x : 0;
  for (int left = firstTurn; left < (wraps ? window.x + window.width : 1); left += size_.x) {
    const Window part = common(window, {left, 0, size_.x, size_.y});
    if (part.width == 0) continue;
    const auto read = grid_->read({part.x - left, part.y, part.width, part.height}, reduction_,
                                  Fidelity::kExact, stop);
    if (!read) return failure(read);
    for (int y = 0; y < part.height; ++y)
      std::ranges::copy(read->cells.row(y), &into.at(part.x, part.y + y));
  }
  return {};
}

}  // namespace tellurion
