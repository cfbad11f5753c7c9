#include "render/drape/path_bins.h"

#include <utility>

namespace tellurion {
namespace {

constexpr double kTolerancePixels = 0.25;

// The shares of the way along which one coordinate lies within limits.
glm::dvec2 sharesWithin(double from, double to, double low, double high) {
  if (from == to) return from >= low && from <= high ? glm::dvec2(0, 1) : glm::dvec2(1, 0);
  const double a = (low - from) / (to - from);
  const double b = (high - from) / (to - from);
  return {std::max(std::min(a, b), 0.0), std::min(std::max(a, b), 1.0)};
}

// The first row whose centre is below a segment, in a column that it spans.
double rowBelow(glm::dvec2 from, glm::dvec2 to, int column) {
  return std::ceil(from.y + (to.y - from.y) * (column + 0.5 - from.x) / (to.x - from.x) - 0.5);
}

// What a segment adds to the winding below it, at a column's centre.
int crossingOf(glm::dvec2 from, glm::dvec2 to, int column) {
  return static_cast<int>(to.x < column + 0.5) - static_cast<int>(from.x < column + 0.5);
}

int cellWithin(double point, int low, int high) {
  return static_cast<int>(std::clamp<double>(std::floor(point), low, high));
}

}  // namespace

void PathBinner::bin(const ChartedPaths& paths, const Paint& paint,
                     std::optional<scene::Period> period) {
  const double margin = paint.reach() * grid_.reach;
  const double scale = grid_.cellsPerChart();
  traced_.clear();
  near_.clear();
  listed_.clear();
  const int outermost = paths.trace({grid_.key.face, grid_.box().grown(margin / scale),
                                     kTolerancePixels * grid_.pixel / scale, period},
                                    traced_);
  ChartBox box;
  for (Segment& segment : traced_) {
    segment.from = grid_.fromChart(segment.from);
    segment.to = grid_.fromChart(segment.to);
    box = box.with(segment.from).with(segment.to);
  }
  const bool filled = paths.closed() && paint.fill.a > 0;
  if (filled) {
    // Around the south pole, an area reaches down past its loop.
    const bool whole = outermost != 0 || paths.box().high.y > 1;
    if (!whole && box.empty()) return;
    box = whole ? ChartBox{glm::dvec2(0), glm::dvec2(grid_.side)} : box.grown(margin + 1e-6);
    const int last = grid_.side - 1;
    low_ = {cellWithin(box.low.x, 0, last), cellWithin(box.low.y, 0, last)};
    high_ = {cellWithin(box.high.x, 0, last), cellWithin(box.high.y, 0, last)};
    const glm::ivec2 size = high_ - low_ + 1;
    windings_.assign(static_cast<std::size_t>(size.x) * size.y, 0);
    std::fill_n(windings_.begin(), size.x, outermost);
  }
  for (const Segment& segment : traced_) place(segment, margin, filled);
  if (filled) {
    const auto columns = static_cast<std::size_t>(high_.x - low_.x) + 1;
    for (std::size_t i = columns; i < windings_.size(); ++i) windings_[i] += windings_[i - columns];
  }
  addEntries(filled ? paint : paint.unfilled(), filled);
  if (filled) addWashes(paint.fill);
}

// Cuts a segment to the tile, because floats could not hold far ends finely enough.
void PathBinner::place(const Segment& segment, double margin, bool filled) {
  const auto& [from, to, fromMetres, toMetres] = segment;
  const glm::dvec2 x = sharesWithin(from.x, to.x, -margin, grid_.side + margin);
  const glm::dvec2 y = sharesWithin(from.y, to.y, -margin, grid_.side + margin);
  const double enters = std::max(x[0], y[0]);
  const double leaves = std::min(x[1], y[1]);
  if (enters > leaves) {
    if (filled) addCrossings(from, to);
    return;
  }
  const Segment near{glm::mix(from, to, enters), glm::mix(from, to, leaves),
                     glm::mix(fromMetres, toMetres, enters),
                     glm::mix(fromMetres, toMetres, leaves)};
  list(near, margin);
  if (!filled) return;
  addCrossings(from, near.from);
  addCrossings(near.from, near.to);
  addCrossings(near.to, to);
}

void PathBinner::list(const Segment& segment, double margin) {
  const glm::dvec2 from = segment.from;
  const glm::dvec2 to = segment.to;
  const int last = grid_.side - 1;
  const int bottom = cellWithin(std::max(from.y, to.y) + margin, 0, last);
  for (int row = cellWithin(std::min(from.y, to.y) - margin, 0, last); row <= bottom; ++row) {
    const glm::dvec2 shares = sharesWithin(from.y, to.y, row - margin, row + 1 + margin);
    if (shares[0] > shares[1]) continue;
    const glm::dvec2 xs = from.x + (to.x - from.x) * shares;
    const int right = cellWithin(std::max(xs[0], xs[1]) + margin, 0, last);
    for (int x = cellWithin(std::min(xs[0], xs[1]) - margin, 0, last); x <= right; ++x) {
      listed_.push_back(static_cast<std::uint64_t>(row * grid_.side + x) << 32 | near_.size());
    }
  }
  near_.push_back(segment);
}

void PathBinner::addCrossings(glm::dvec2 from, glm::dvec2 to) {
  if (from.x == to.x) return;
  const int right = cellWithin(std::max(from.x, to.x), low_.x, high_.x);
  for (int x = cellWithin(std::min(from.x, to.x), low_.x, high_.x); x <= right; ++x) {
    const int crossing = crossingOf(from, to, x);
    if (crossing == 0) continue;
    const int row = cellWithin(rowBelow(from, to, x), low_.y, high_.y + 1);
    if (row <= high_.y) windingAt({x, row}) += crossing;
  }
}

// It leaves a winding of 0 in the cells that it gives an entry.
void PathBinner::addEntries(const Paint& paint, bool filled) {
  std::ranges::sort(listed_);
  const double period = paint.period() * grid_.pixelMetres;
  for (auto next = listed_.begin(); next != listed_.end();) {
    const std::uint64_t index = *next >> 32;
    const glm::ivec2 cell(static_cast<int>(index) % grid_.side,
                          static_cast<int>(index) / grid_.side);
    const glm::dvec2 centre = glm::dvec2(cell) + 0.5;
    int backdrop = filled ? std::exchange(windingAt(cell), 0) : 0;
    for (; next != listed_.end() && *next >> 32 == index; ++next) {
      const auto& [from, to, fromMetres, toMetres] = near_[static_cast<std::uint32_t>(*next)];
      bins_.addTexel({from - centre, to - centre});
      if (paint.pattern != glsl::kSolid) {
        const double phase = glm::fract(fromMetres / period);
        bins_.addTexel({phase, phase + (toMetres - fromMetres) / period, 0, 0});
      }
      const int crossing = filled ? crossingOf(from, to, cell.x) : 0;
      if (crossing != 0 && rowBelow(from, to, cell.x) <= cell.y) backdrop -= crossing;
    }
    bins_.endEntry(cell, paint, 0, backdrop);
  }
}

void PathBinner::addWashes(Rgba fill) {
  for (int y = low_.y; y <= high_.y; ++y) {
    for (int x = low_.x; x <= high_.x; ++x) {
      const int start = x;
      while (x <= high_.x && windingAt({x, y}) != 0) ++x;
      if (x > start) bins_.addWash({start, y}, {x - start, 1}, fill);
    }
  }
}

int& PathBinner::windingAt(glm::ivec2 cell) {
  const int index = (cell.y - low_.y) * (high_.x - low_.x + 1) + cell.x - low_.x;
  return windings_[static_cast<std::size_t>(index)];
}

}  // namespace tellurion
