#include "analysis/height_window.h"

#include "base/huge_pages.h"

namespace tellurion {

Window common(Window a, Window b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const int width = std::min(a.x + a.width, b.x + b.width) - x;
  const int height = std::min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? Window{x, y, width, height} : Window{x, y, 0, 0};
}

Window around(Window a, Window b) {
  if (a.width <= 0 || b.width <= 0) return a.width > 0 ? a : b;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

Window windowAround(std::span<const glm::dvec2> cells, int margin) {
  glm::dvec2 low = cells.front();
  glm::dvec2 high = low;
  for (const glm::dvec2 cell : cells) {
    low = glm::min(low, cell);
    high = glm::max(high, cell);
  }
  const glm::ivec2 first = glm::ivec2(glm::floor(low)) - margin;
  const glm::ivec2 size = glm::ivec2(glm::floor(high)) + 1 + margin - first;
  return {first.x, first.y, size.x, size.y};
}

Result<HeightWindow> HeightWindow::read(const Ground& ground, Window window,
                                        const std::stop_token& stop) {
  HeightWindow part;
  part.window_ = common(window, ground.extent());
  const std::size_t cells = static_cast<std::size_t>(part.window_.width) * part.window_.height;
  if (cells == 0) return part;
  part.heights_ =
      std::make_unique_for_overwrite<float[]>(cells);  // NOLINT(modernize-avoid-c-arrays)
  preferHugePages(part.heights_.get(), cells * sizeof(float));
  return ground.read(part.window_, {part.heights_.get(), cells}, stop).map([&] {
    return std::move(part);
  });
}

}  // namespace tellurion
