#include "io/coverage.h"

#include <algorithm>

namespace tellurion {
namespace {

// Of the interval that holds `position`: -1 before the first edge, the last edge's index after it.
std::ptrdiff_t intervalOf(const std::vector<int>& edges, double position) {
  return std::upper_bound(edges.begin(), edges.end(), position) - edges.begin() - 1;
}

}  // namespace

Coverage::Coverage(std::span<const Window> files) {
  for (const Window& file : files) {
    xs_.insert(xs_.end(), {file.x, file.x + file.width});
    ys_.insert(ys_.end(), {file.y, file.y + file.height});
  }
  for (std::vector<int>* edges : {&xs_, &ys_}) {
    std::sort(edges->begin(), edges->end());
    edges->erase(std::unique(edges->begin(), edges->end()), edges->end());
  }
  const std::ptrdiff_t columns = std::ssize(xs_) - 1;
  covered_.resize(columns * (std::ssize(ys_) - 1));
  for (const Window& file : files) {
    for (auto y = intervalOf(ys_, file.y); ys_[y] < file.y + file.height; ++y) {
      const auto row = covered_.begin() + y * columns;
      std::fill(row + intervalOf(xs_, file.x), row + intervalOf(xs_, file.x + file.width), true);
    }
  }
}

bool Coverage::hasGaps() const {
  return std::find(covered_.begin(), covered_.end(), false) != covered_.end();
}

bool Coverage::contains(glm::dvec2 cell) const {
  const std::ptrdiff_t columns = std::ssize(xs_) - 1;
  const std::ptrdiff_t x = intervalOf(xs_, cell.x);
  const std::ptrdiff_t y = intervalOf(ys_, cell.y);
  return x >= 0 && y >= 0 && x < columns && y < std::ssize(ys_) - 1 && covered_[y * columns + x];
}

}  // namespace tellurion
