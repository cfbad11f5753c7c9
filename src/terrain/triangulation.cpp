#include "terrain/triangulation.h"

#include <cmath>

namespace tellurion {
namespace {

// Grid points; the right angle is at `apex`. Indices are linear in position, so the mean of two is
// the point between them.
struct Triangle {
  int from, to, apex;

  int middle() const { return (from + to) / 2; }
  Triangle left() const { return {apex, from, middle()}; }
  Triangle right() const { return {to, apex, middle()}; }
};

constexpr int kBottomLeft = kGridCells * kGridSide;
constexpr std::array<Triangle, 2> kHalves{
    {{0, kGridPoints - 1, kGridCells}, {kGridPoints - 1, 0, kBottomLeft}}};

// Every triangle that can be split, by how often it has been already.
const std::array<std::vector<Triangle>, kFullGridSplits>& trianglesBySplits() {
  static const auto kTriangles = [] {
    std::array<std::vector<Triangle>, kFullGridSplits> levels;
    levels[0].assign(kHalves.begin(), kHalves.end());
    for (int splits = 1; splits < kFullGridSplits; ++splits) {
      for (const Triangle& parent : levels[splits - 1]) {
        levels[splits].push_back(parent.left());
        levels[splits].push_back(parent.right());
      }
    }
    return levels;
  }();
  return kTriangles;
}

// The greatest distance from the triangle's plane of the grid points on it.
template <int Splits>
float deviation(const GridValues& heights, const Triangle& t) {
  // After an even number of splits the two short sides follow the grid, otherwise the long one.
  constexpr bool kLegsOnGrid = Splits % 2 == 0;
  constexpr int kLength = kGridCells >> (Splits / 2);
  constexpr int kRows = kLegsOnGrid ? kLength : kLength / 2;
  const int origin = kLegsOnGrid ? t.apex : t.from;
  const int tip = kLegsOnGrid ? t.from : t.apex;
  const int along = (t.to - origin) / kLength;
  const int across = (tip - (kLegsOnGrid ? origin : t.middle())) / kRows;
  const float base = heights[origin];
  const float riseAlong = (heights[t.to] - base) / kLength;
  const float riseAcross = (heights[tip] - base) / kRows - (kLegsOnGrid ? 0 : riseAlong);

  float worst = 0;
  for (int row = 0; row < kRows; ++row) {
    const float rowBase = base + riseAcross * static_cast<float>(row);
    float worstInRow = 0;
    for (int i = kLegsOnGrid ? 0 : row; i <= kLength - row; ++i) {
      const float plane = rowBase + riseAlong * static_cast<float>(i);
      worstInRow =
          std::max(worstInRow, std::abs(heights[origin + row * across + i * along] - plane));
    }
    worst = std::max(worst, worstInRow);
  }
  return worst;
}

// From fine to coarse, so that a point's error covers every split that depends on it.
template <int Splits>
void measure(const GridValues& heights, GridValues& errors) {
  for (const Triangle& t : trianglesBySplits()[Splits]) {
    float error = std::max(errors[t.middle()], deviation<Splits>(heights, t));
    if constexpr (Splits + 1 < kFullGridSplits) {
      error = std::max({error, errors[t.left().middle()], errors[t.right().middle()]});
    }
    errors[t.middle()] = error;
  }
  if constexpr (Splits > 0) measure<Splits - 1>(heights, errors);
}

void emit(const Triangle& t, int splits, const GridValues& errors, MeshDetail detail,
          std::vector<std::uint16_t>& corners) {
  if (splits < kFullGridSplits &&
      (splits < detail.minSplits || errors[t.middle()] > detail.toleranceMetres)) {
    // Alternating the order walks a Sierpiński curve, which keeps the vertex cache warm.
    const bool even = splits % 2 == 0;
    emit(even ? t.left() : t.right(), splits + 1, errors, detail, corners);
    emit(even ? t.right() : t.left(), splits + 1, errors, detail, corners);
    return;
  }
  for (const int corner : {t.from, t.to, t.apex}) {
    corners.push_back(static_cast<std::uint16_t>(corner));
  }
}

}  // namespace

GridValues gridHeights(const HeightTile& tile, const TileKey& key) {
  const SubRectangle part = rectangleIn(tile.key(), key);
  GridValues heights;
  for (int row = 0; row < kGridSide; ++row) {
    for (int column = 0; column < kGridSide; ++column) {
      heights[row * kGridSide + column] =
          tile.heightAt(part.offset + glm::dvec2(column, row) * (part.scale / kGridCells));
    }
  }
  return heights;
}

GridValues splitErrors(const GridValues& heights) {
  GridValues errors{};
  measure<kFullGridSplits - 1>(heights, errors);
  return errors;
}

std::vector<std::uint16_t> triangulate(const GridValues& errors, MeshDetail detail) {
  std::vector<std::uint16_t> corners;
  for (const Triangle& half : kHalves) emit(half, 0, errors, detail, corners);
  return corners;
}

}  // namespace tellurion
