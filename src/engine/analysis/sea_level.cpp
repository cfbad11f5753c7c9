#include "engine/analysis/sea_level.h"

#include <glm/glm.hpp>

#include "base/system.h"
#include "base/vectorised.h"
#include "engine/analysis/resampling.h"
#include "tiles/earth_file.h"
#include "tiles/sea.h"

namespace tellurion {
namespace {

constexpr float kPending = std::numeric_limits<float>::infinity();
// Its sign tells a void that was filled from ground at sea level.
constexpr float kFilled = -0.0F;
constexpr float kSurelySea = kOpenSea - 0.01F;
// The doubtful band along a shore is about this wide.
constexpr double kShoreMetres = 6000, kMostShoreCells = 1024;

// The sea mask under a window of a grid.
struct Mask {
  Lattice<glm::dvec2> cells;
  Window window;
  Raster<float> values;
  float least = kInland, most = kInland;

  float at(int x, int y) const {
    if (least == most) return most;
    const glm::dvec2 point = cells.at(x, y) - 0.5 - glm::dvec2(window.x, window.y);
    if (std::isnan(point.x)) return kInland;
    const glm::ivec2 corner(point);
    const glm::vec2 t = point - glm::dvec2(corner);
    const auto along = [&](int row) {
      return glm::mix(values.at(corner.x, row), values.at(corner.x + 1, row), t.x);
    };
    return glm::mix(along(corner.y), along(corner.y + 1), t.y);
  }
};

Result<Mask> maskUnder(const GridView& grid, Window window) {
  static const auto kGrid = openEarthGrid<float>(dataDirectory() / "earth.sqlite", "sea");
  if (!kGrid) return failure(kGrid);
  const glm::dvec2 middle(window.x + window.width / 2, window.y + window.height / 2);
  const GridView sea(*kGrid, grid.placesOf({&middle, 1})[0]);
  Mask mask{cellsAcross(grid, window, 8000, sea)};
  mask.window = windowAroundKnown(mask.cells.nodes());
  if (mask.window.width == 0) return mask;
  mask.values = {mask.window.width, mask.window.height};
  const auto read = sea.read(
      {mask.window, mask.values.pixels.data(), static_cast<std::size_t>(mask.window.width)}, {});
  if (!read) return failure(read);
  // Past the poles.
  const float polar = mask.window.y < 0 ? kOpenSea : kInland;
  std::ranges::replace_if(
      mask.values.pixels, [](float value) { return std::isnan(value); }, polar);
  mask.least = std::ranges::min(mask.values.pixels);
  mask.most = std::ranges::max(mask.values.pixels);
  return mask;
}

TELLURION_VECTORISED bool isAllDry(std::span<const float> heights) {
  int dry = 0;
  for (const float height : heights) dry += int{height >= 0};
  return dry == std::ssize(heights);
}

bool isFilled(float height) {
  return height == 0 && std::signbit(height);
}

// From a filled cell, over the pending ones that it joins.
void flood(const HeightRows& heights, glm::ivec2 from) {
  const Window& window = heights.window;
  std::vector<glm::ivec2> edge{from};
  while (!edge.empty()) {
    const glm::ivec2 cell = edge.back();
    edge.pop_back();
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const glm::ivec2 next = cell + step;
      if (next.x < window.x || next.y < window.y || next.x >= window.x + window.width ||
          next.y >= window.y + window.height || heights.at(next.x, next.y) != kPending)
        continue;
      heights.at(next.x, next.y) = kFilled;
      edge.push_back(next);
    }
  }
}

template <class Visit>
void forEachCell(Window window, Visit visit) {
  for (int y = window.y; y < window.y + window.height; ++y) {
    for (int x = window.x; x < window.x + window.width; ++x) visit(x, y);
  }
}

void floodAll(const HeightRows& heights) {
  const Window& window = heights.window;
  forEachCell(window, [&](int x, int y) {
    if (heights.at(x, y) != kPending) return;
    forEachCell(common({x - 1, y - 1, 3, 3}, window), [&](int nearX, int nearY) {
      if ((nearX == x || nearY == y) && heights.at(x, y) == kPending &&
          isFilled(heights.at(nearX, nearY)))
        flood(heights, {nearX, nearY});
    });
  });
}

}  // namespace

Result<bool> levelSea(const GridView& grid, const HeightRows& heights, Window data, bool coarse) {
  const Window& window = heights.window;
  int top = window.y;
  while (top < window.y + window.height && isAllDry(heights.row(top))) ++top;
  if (top == window.y + window.height) return false;
  const auto mask = maskUnder(grid, window);
  if (!mask) return failure(mask);
  if (!isSea(mask->most, -kPending, coarse)) return false;

  bool pending = false;
  forEachCell({window.x, top, window.width, window.y + window.height - top}, [&](int x, int y) {
    float& height = heights.at(x, y);
    if (height >= 0) return;
    const float value = mask->at(x, y);
    if (!std::isnan(height)) {
      if (isSea(value, height, coarse)) height = 0;
    } else if (value > kSurelySea) {
      height = kFilled;
    } else if (isSea(value, 0, false) && common(data, {x, y, 1, 1}).width > 0) {
      height = kPending;
      pending = true;
    }
  });
  return pending;
}

Result<> settleShore(const GridView& grid, const HeightRows& heights, const LevelledReader& read) {
  floodAll(heights);
  const Window& window = heights.window;
  const int reach =
      static_cast<int>(std::clamp(kShoreMetres / grid.cellMetres(), 2.0, kMostShoreCells));
  // A void that leaves the window may join the sea outside it.
  Result<> outcome;
  Window settled{};
  const auto lookAround = [&](int x, int y) {
    if (heights.at(x, y) != kPending || !outcome || common(settled, {x, y, 1, 1}).width > 0) return;
    settled = widened({x, y, 1, 1}, reach / 2);
    const Window near = widened(settled, reach);
    Raster<float> cells(near.width, near.height);
    const HeightRows rows{near, cells.pixels.data(), static_cast<std::size_t>(near.width)};
    outcome = read(rows).map([&](bool) {
      floodAll(rows);
      forEachCell(common(near, window), [&](int nearX, int nearY) {
        if (heights.at(nearX, nearY) != kPending || !isFilled(rows.at(nearX, nearY))) return;
        heights.at(nearX, nearY) = kFilled;
        flood(heights, {nearX, nearY});
      });
    });
  };
  for (const int y : {window.y, window.y + window.height - 1})
    forEachCell({window.x, y, window.width, 1}, lookAround);
  for (const int x : {window.x, window.x + window.width - 1})
    forEachCell({x, window.y, 1, window.height}, lookAround);
  for (int y = window.y; y < window.y + window.height; ++y)
    std::ranges::replace(heights.row(y), kPending, kVoidHeight);
  return outcome;
}

}  // namespace tellurion
