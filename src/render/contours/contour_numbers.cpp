#include "render/contours/contour_numbers.h"

#include <fmt/core.h>

#include <cmath>

#include "render/contours/contour_interval.h"

namespace tellurion {
namespace {

constexpr double kLargestCellPixels = 280;
constexpr int kMostCellLevels = 4;
// On a steep face, index contours closer than this are too faint to be numbered.
constexpr double kLeastIndexPixels = 8;

// As fractions of a cell's side.
constexpr double kHalfNumber = 0.075;
constexpr double kMostBend = 0.012;
constexpr double kLeastGap = 0.045;
constexpr double kLongestStep = 0.1;
constexpr double kOnLine = 0.001;

// The heights over a cell and around it, as far as their tile reaches.
class CellGround {
 public:
  CellGround(const TileKey& cell, const HeightTile& heights)
      : heights_(heights), part_(rectangleIn(heights.key(), cell)) {}

  double height(glm::dvec2 point) const {
    return heights_.heightAt(glm::clamp(inTile(point), 0.0, 1.0));
  }

  bool isKnown(glm::dvec2 point) const {
    const glm::dvec2 uv = inTile(point);
    return uv == glm::clamp(uv, 0.0, 1.0) && heights_.knownAt(uv);
  }

  glm::dvec2 gradient(glm::dvec2 point) const {
    constexpr double kStep = 0.01;
    const auto along = [&](glm::dvec2 step) { return height(point + step) - height(point - step); };
    return glm::dvec2(along({kStep, 0}), along({0, kStep})) / (2 * kStep);
  }

  // Climbs or descends to the level, by Newton's method.
  std::optional<glm::dvec2> onContour(glm::dvec2 point, double level) const {
    for (int i = 0; i < 10; ++i) {
      const glm::dvec2 rise = gradient(point);
      const double steepness = glm::length(rise);
      if (steepness < 1e-3 || !isKnown(point)) return std::nullopt;
      const double away = (level - height(point)) / steepness;
      if (std::abs(away) < kOnLine) return point;
      point += rise / steepness * std::clamp(away, -kLongestStep, kLongestStep);
    }
    return std::nullopt;
  }

 private:
  glm::dvec2 inTile(glm::dvec2 point) const { return part_.offset + point * part_.scale; }

  const HeightTile& heights_;
  SubRectangle part_;
};

struct Stretch {
  double level;
  glm::dvec2 middle, direction;
};

std::optional<Stretch> straightStretchNear(glm::dvec2 start, const CellGround& ground,
                                           double indexMetres) {
  const double level = std::round(ground.height(start) / indexMetres) * indexMetres;
  // The contour at 0 is mostly the coast.
  const auto middle = level == 0 ? std::nullopt : ground.onContour(start, level);
  if (!middle) return std::nullopt;
  const glm::dvec2 rise = ground.gradient(*middle);
  if (glm::length(rise) * kLeastGap > indexMetres) return std::nullopt;
  const glm::dvec2 half = glm::normalize(glm::dvec2(-rise.y, rise.x)) * kHalfNumber;
  const auto first = ground.onContour(*middle - half, level);
  const auto last = ground.onContour(*middle + half, level);
  if (!first || !last || glm::distance((*first + *last) / 2.0, *middle) > kMostBend ||
      std::abs(glm::distance(*first, *last) / (2 * kHalfNumber) - 1) > 0.2) {
    return std::nullopt;
  }
  return Stretch{level, *middle, *last - *first};
}

// A third of the way across a cell is two thirds across its child, and the other way round.
double seedIn(std::uint32_t level) {
  return level % 2 == 0 ? 1.0 / 3 : 2.0 / 3;
}

// The coarsest cell that starts its search where this one does.
TileKey firstWithSeedOf(TileKey cell) {
  while (cell.level > 0 && cell.quadrant() == (cell.level % 2 == 1 ? 0 : 3)) cell = cell.parent();
  return cell;
}

int cellLevelFor(const DrawnTile& tile, const View& view, double pixelMetres, const Ellipsoid& on) {
  // Ground that is seen at a slant has less room.
  const glm::dvec3 eye = tile.box.local(view.eye);
  const double slant =
      view.orthographic
          ? 1
          : std::clamp((std::abs(eye.z) + tile.box.halfSize.z) / glm::length(eye), 0.15, 1.0);
  const double pixels = widthInRadians(tile.key) * on.equatorialRadius / pixelMetres;
  const double level =
      tile.key.level + std::ceil(std::log2(pixels * std::sqrt(slant) / kLargestCellPixels));
  return static_cast<int>(std::clamp<double>(level, 0, kMaxLevel));
}

}  // namespace

std::optional<Caption> contourNumberIn(const TileKey& cell, const HeightTile& heights,
                                       double indexMetres) {
  constexpr std::array<glm::dvec2, 5> kTries{{{0, 0}, {.15, 0}, {0, .15}, {-.15, 0}, {0, -.15}}};
  const CellGround ground(cell, heights);
  for (const glm::dvec2 aside : kTries) {
    const auto stretch = straightStretchNear(seedIn(cell.level) + aside, ground, indexMetres);
    if (!stretch) continue;
    const TileKey first = firstWithSeedOf(cell);
    return Caption{.text = fmt::format("{:g}", stretch->level),
                   .place = placeInTile(cell, stretch->middle),
                   .towards = placeInTile(cell, stretch->middle + stretch->direction / 2.0),
                   .colour = {70, 32, 6, 255},
                   .halo = {255, 240, 210, 245},
                   .pixelsPerEm = 11,
                   .bold = true,
                   .priority = 0.1 - 0.002 * first.level,
                   .key = std::hash<TileKey>()(first)};
  }
  return std::nullopt;
}

void ContourNumbers::add(const Snapshot& snapshot, double intervalMetres, double pixelRatio,
                         std::vector<Caption>& captions) {
  const double indexMetres = kContoursPerIndex * intervalMetres;
  memo_.beginFrame();
  for (const DrawnTile& tile : snapshot.tiles()) {
    const double pixelMetres = pixelRatio * pixelMetresOn(tile, snapshot.view());
    if (indexMetres < kLeastIndexPixels * pixelMetres) continue;
    const int level = cellLevelFor(tile, snapshot.view(), pixelMetres, snapshot.body().ellipsoid);
    // Tiles smaller than a cell leave its number to one of them.
    if (static_cast<int>(firstWithSeedOf(tile.key).level) > level) continue;
    const auto depth = static_cast<std::uint32_t>(
        std::clamp(level - static_cast<int>(tile.key.level), 0, kMostCellLevels));

    const auto& numbers = memo_.get(tile.key, {tile.shape->heights, indexMetres, depth}, [&] {
      std::vector<Caption> found;
      for (std::uint32_t i = 0; i < 1U << 2 * depth; ++i) {
        const TileKey cell{tile.key.level + depth, (tile.key.x << depth) + i % (1U << depth),
                           (tile.key.y << depth) + (i >> depth), tile.key.face};
        if (auto number = contourNumberIn(cell, *tile.shape->heights, indexMetres)) {
          found.push_back(*std::move(number));
        }
      }
      return found;
    });
    captions.insert(captions.end(), numbers.begin(), numbers.end());
  }
}

}  // namespace tellurion
