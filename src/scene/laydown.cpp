// Where to place things. copies.cpp makes them.
#include "scene/laydown.h"

#include <glm/vec2.hpp>

#include <algorithm>

#include "geo/geodesic.h"
#include "scene/figures.h"
#include "scene/paths.h"

namespace tellurion::scene {
namespace {

tl::unexpected<Error> tooMany() {
  return fail(ErrorKind::kInvalid,
              "At most {} items can be placed at once. Space them more widely.", kMaxLaidDown);
}

tl::unexpected<Error> noSpacing() {
  return fail(ErrorKind::kInvalid, "The spacing must be above 0.");
}

Result<std::vector<LatLon>> placesAt(const Path& line, double count, double first, double step,
                                     const Ellipsoid& on) {
  if (count > kMaxLaidDown) return tooMany();
  if (line.empty()) return std::vector<LatLon>();
  std::vector<double> metres(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < metres.size(); ++i) metres[i] = first + step * static_cast<double>(i);
  std::vector<LatLon> places;
  for (const Position& position : positionsAlong(line, metres, on))
    places.push_back(position.place);
  return places;
}

// Azimuthal equidistant, with y along a bearing.
struct GridPlane {
  LatLon middle;
  Degrees bearing;
  double spacing;  // The unit.
  Ellipsoid on;

  glm::dvec2 pointOf(LatLon place) const {
    const Course course = courseBetween(middle, place, on);
    const double angle = course.bearing.radians() - bearing.radians();
    return glm::dvec2(std::sin(angle), std::cos(angle)) * (course.metres / spacing);
  }
  LatLon placeOf(double x, double y) const {
    return destination(
        middle,
        {std::hypot(x, y) * spacing, Degrees::fromRadians(std::atan2(x, y) + bearing.radians())},
        on);
  }
};

}  // namespace

Result<std::vector<LatLon>> placesAlong(const Path& line, std::size_t count, const Ellipsoid& on) {
  const double length = lengthOf(line, false, on), number = static_cast<double>(count);
  return count == 1 ? placesAt(line, 1, length / 2, 0, on)
                    : placesAt(line, number, 0, length / (number - 1), on);
}

Result<std::vector<LatLon>> placesEvery(const Path& line, double metres, const Ellipsoid& on) {
  if (!(metres > 0)) return noSpacing();
  // A line of a whole number of spacings gets its last place, whatever the rounding.
  return placesAt(line, std::floor(lengthOf(line, false, on) / metres + 1e-6) + 1, 0, metres, on);
}

Result<std::vector<LatLon>> placesInArea(const Polygon& area, double spacingMetres, Degrees bearing,
                                         const Ellipsoid& on) {
  if (!(spacingMetres > 0)) return noSpacing();
  std::vector<LatLon> places;
  if (area.outer.size() < 3) return places;
  const GridPlane plane{middleOf(area.outer), bearing, spacingMetres, on};

  // Where the edges cross each row, from the top row down.
  std::map<double, std::vector<double>, std::greater<>> rows;
  std::vector<Path> loops = area.holes;
  loops.push_back(area.outer);
  for (const Path& loop : loops) {
    const Path dense = densified(loop, true, spacingMetres / 1000, on);
    for (std::size_t i = 0; i < dense.size(); ++i) {
      glm::dvec2 low = plane.pointOf(dense[i].place),
                 high = plane.pointOf(dense[(i + 1) % dense.size()].place);
      if (low.y > high.y) std::swap(low, high);
      if (std::max(-low.y, high.y) > kMaxLaidDown) return tooMany();
      for (auto row = std::lround(std::ceil(low.y)); static_cast<double>(row) < high.y; ++row) {
        const auto y = static_cast<double>(row);
        rows[y].push_back(std::lerp(low.x, high.x, (y - low.y) / (high.y - low.y)));
      }
    }
  }
  for (auto& [y, crossings] : rows) {
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      for (auto column = std::lround(std::ceil(crossings[i]));
           static_cast<double>(column) < crossings[i + 1]; ++column) {
        if (places.size() == kMaxLaidDown) return tooMany();
        places.push_back(plane.placeOf(static_cast<double>(column), y));
      }
    }
  }
  return places;
}

Result<std::vector<LatLon>> placesInGrid(const std::array<LatLon, 4>& corners, int rows,
                                         int columns, const Ellipsoid& on) {
  if (1.0 * rows * columns > kMaxLaidDown) return tooMany();
  const Path loop = loopOf(corners);
  std::vector<LatLon> places;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      places.push_back(
          positionInQuad(loop, (column + 0.5) / columns, (row + 0.5) / rows, on).place);
    }
  }
  return places;
}

}  // namespace tellurion::scene
