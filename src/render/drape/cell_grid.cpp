#include "render/drape/cell_grid.h"

#include <algorithm>
#include <bit>

#include "render/drape/cell_format.h"

namespace tellurion {
namespace {

constexpr double kLeastCellPixels = 7;
constexpr double kMinSide = 4, kMaxSide = 64;
// A tile with more edges than this is worth finer cells, where it is magnified.
constexpr double kCrowd = 200, kMaxCrowdedSide = 256;
// Lines keep their width on slopes that are foreshortened this much, and on level ground this much;
// past that they thin. More reach would lengthen the cells' lists, and let a triangle seen edge on
// show specks of lines that are far from it.
constexpr double kLeastOnSlopes = 1.0 / 6, kLeastOnLevel = 1.0 / 64;
constexpr double kMaxTilt = 0.5;  // In radians.
constexpr double kMaxReachTiles = 0.25;

// How much the tile's ground may be foreshortened, as the sine of the angle that it is seen at.
double foreshorteningOf(const DrawnTile& tile, const View& view, double width, double farthest) {
  const TileBox& box = tile.box;
  const double rise = view.orthographic ? std::abs(glm::dot(box.axes[2], view.ecefFromView[2]))
                                        : box.local(view.eye).z / farthest;
  // The Earth's curve adds to the box's height, and so counts as relief.
  const double relief = 2 * box.halfSize.z / width;
  const double least = std::clamp(std::max(rise, relief), kLeastOnLevel, kLeastOnSlopes);
  return std::max(least,
                  std::sin(std::asin(std::clamp(rise, 0.0, 1.0)) - std::min(3 * relief, kMaxTilt)));
}

}  // namespace

CellGrid CellGrid::of(const DrawnTile& tile, const Snapshot& snapshot, double edges) {
  const View& view = snapshot.view();
  const double radius = snapshot.body().ellipsoid.equatorialRadius;
  const double width = widthInRadians(tile.key) * radius;
  double narrowest = width / 2;
  if (tile.key.face == Face::kMercator) {
    const double tiles = std::ldexp(1, static_cast<int>(tile.key.level));
    const double fromEquator = std::abs(2 * tile.key.y + 1 - tiles) + 1;
    narrowest =
        2 * std::numbers::pi * radius / tiles / std::cosh(std::numbers::pi * fromEquator / tiles);
  }
  const double nearest = std::max(tile.box.distanceTo(view.eye), kEyeClearanceMetres);
  const double farthest = glm::length(glm::abs(tile.box.local(view.eye)) + tile.box.halfSize);

  const double pixelMetres = std::exp2(std::round(std::log2(view.pixelMetres(tile.key, nearest))));
  const double shownAcross =
      view.mercator ? width : narrowest * foreshorteningOf(tile, view, width, farthest);
  const double needed = view.pixelMetres(tile.key, farthest) / shownAcross;
  const double reach = std::min(std::exp2(std::ceil(2 * std::log2(needed)) / 2), kMaxReachTiles);
  // A quadratic errs by a small share of a cell's width times its angle on the chart.
  const double tileAngle = std::ldexp(2 * std::numbers::pi, -static_cast<int>(tile.key.zoom()));
  const double cells = std::max(1 / std::max(kLeastCellPixels * pixelMetres / width, reach),
                                1.5 * std::sqrt(width / pixelMetres * tileAngle));
  const auto side = static_cast<int>(std::bit_floor(static_cast<unsigned>(
      std::clamp(cells, kMinSide, edges > kCrowd ? kMaxCrowdedSide : kMaxSide))));
  return {tile.key,
          side,
          pixelMetres,
          pixelMetres / width * side,
          reach * side,
          isFlat(snapshot),
          snapshot.body().ellipsoid};
}

bool CellGrid::serves(const CellGrid& wanted) const {
  const double spare = (reach / side) / (wanted.reach / wanted.side);
  return 2 * side >= wanted.side && pixelMetres == wanted.pixelMetres && flat == wanted.flat &&
         on == wanted.on && spare > 0.99 && spare < 1.5;
}

ChartBox CellGrid::box() const {
  const double size = side / cellsPerChart();
  const glm::dvec2 corner = glm::dvec2(key.x, key.y) * size;
  return {corner, corner + size};
}

std::pair<ChartBox, double> CellGrid::onMercator() const {
  if (key.face == Face::kMercator) return {box(), reach / cellsPerChart()};
  const double top = key.face == Face::kNorthCap ? -kChartOverhang : 1;
  // Along their common edge, a cap's chart is four times the scale of Mercator's.
  return {{{0, top}, {1, top + kChartOverhang}}, reach / cellsPerChart() / 2};
}

int CellGrid::creaseIn(glm::ivec2 corner, int size) const {
  if (key.face == Face::kMercator) return 0;
  const glm::dvec2 onFace =
      glm::dvec2(key.x, key.y) * static_cast<double>(side) + glm::dvec2(corner);
  if (onFace.x == onFace.y) return glsl::kHalved;
  return onFace.x + onFace.y + size == cellsPerChart() ? glsl::kHalved | glsl::kRisingCrease : 0;
}

}  // namespace tellurion
