#include "analysis/cell_set.h"

#include <algorithm>
#include <cmath>

namespace tellurion {

CellSet::CellSet(Window window)
    : words_{window.x >> 6, window.y, ((window.x + window.width + 63) >> 6) - (window.x >> 6),
             window.height},
      bits_(cellCount(words_)) {}

CellSet CellSet::within(Window window, std::span<const std::vector<glm::dvec2>> rings) {
  // Along each row: the first cell past each edge, and which way that edge runs.
  std::vector<std::vector<std::pair<int, int>>> crossings(window.height);
  const auto firstCentre = [](double from, int first, int count) {
    return static_cast<int>(std::clamp<double>(std::ceil(from - 0.5), first, first + count));
  };
  for (const std::vector<glm::dvec2>& ring : rings) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const glm::dvec2 a = ring[i], b = ring[(i + 1) % ring.size()];
      const int end = firstCentre(std::max(a.y, b.y), window.y, window.height);
      for (int y = firstCentre(std::min(a.y, b.y), window.y, window.height); y < end; ++y) {
        const double x = std::lerp(a.x, b.x, (y + 0.5 - a.y) / (b.y - a.y));
        crossings[y - window.y].emplace_back(firstCentre(x, window.x, window.width),
                                             b.y > a.y ? 1 : -1);
      }
    }
  }
  CellSet set(window);
  for (int y = 0; y < window.height; ++y) {
    std::ranges::sort(crossings[y]);
    int winding = 0;
    int x = window.x;
    for (const auto& [end, turn] : crossings[y]) {
      for (; winding != 0 && x < end; ++x)
        set.row(window.y + y)[(x >> 6) - set.words_.x] |= std::uint64_t{1} << (x & 63);
      x = end;
      winding += turn;
    }
  }
  return set;
}

void CellSet::keepOnly(const CellSet& other) {
  for (int y = words_.y; y < words_.y + words_.height; ++y) {
    for (int x = 0; x < words_.width; ++x) row(y)[x] &= other.wordAt(words_.x + x, y);
  }
}

}  // namespace tellurion
