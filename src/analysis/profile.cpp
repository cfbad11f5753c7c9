#include "analysis/profile.h"

#include "analysis/height_window.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

// The geodesic is taken as straight on the grid between knots. At 250 m apart it strays by 3 mm
// on a grid in degrees at 45°.
constexpr double kKnotMetres = 250;
constexpr double kMostCellsBetweenKnots = 64;
constexpr double kCellsInOneRead = 256;

}  // namespace

double Profile::heightAt(double metresAlong) const {
  const auto stretch = std::ranges::lower_bound(stretches.begin(), stretches.end() - 1, metresAlong,
                                                {}, &Stretch::end);
  const double length = stretch->end - stretch->start;
  return stretch->height.at(length > 0 ? (metresAlong - stretch->start) / length : 0);
}

Result<Profile> profileBetween(const Ground& ground, LatLon from, LatLon to,
                               const std::stop_token& stop) {
  const Ellipsoid on = ground.ellipsoid();
  const Course course = courseBetween(from, to, on);
  Profile profile{from, to, course.metres, course.bearing, {}, on};
  const double longest = std::min(kKnotMetres, kMostCellsBetweenKnots * ground.cellMetres());
  const auto legs = static_cast<std::size_t>(std::max(1.0, std::ceil(course.metres / longest)));
  const double legMetres = course.metres / static_cast<double>(legs);
  std::vector<LatLon> knots(legs + 1, to);
  for (std::size_t i = 0; i < legs; ++i) {
    knots[i] = destination(from, {legMetres * static_cast<double>(i), course.bearing}, on);
  }
  std::vector<glm::dvec2> cells(knots.size());
  ground.locate(knots, cells);

  const auto add = [&](double start, double end, Parabola<double> height) {
    if (std::isnan(height.constant) && !profile.stretches.empty() &&
        !profile.stretches.back().isKnown()) {
      profile.stretches.back().end = end;
    } else {
      profile.stretches.push_back({start, end, height});
    }
  };
  // Far from its own part of the world, a projection gives NaN or anything.
  const auto isOnGrid = [](glm::dvec2 cell) {
    return std::abs(cell.x) < 1e9 && std::abs(cell.y) < 1e9;
  };
  for (std::size_t first = 0; first < legs;) {
    const auto metresAt = [&](std::size_t knot, double share) {
      return (static_cast<double>(knot) + share) * legMetres;
    };
    if (!isOnGrid(cells[first]) || !isOnGrid(cells[first + 1])) {
      add(metresAt(first, 0), metresAt(first, 1), {std::nan(""), 0, 0});
      ++first;
      continue;
    }
    std::size_t last = first + 1;
    while (last < legs && glm::length(cells[last + 1] - cells[first]) < kCellsInOneRead) ++last;
    const auto heights =
        HeightWindow::read(ground, windowAround({&cells[first], last - first + 1}, 1), stop);
    if (!heights) return failure(heights);
    if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
    for (; first < last; ++first) {
      heights->walk(heights->pointOf(cells[first]), heights->pointOf(cells[first + 1]),
                    [&](double start, double end, const std::array<double, 3>& at) {
                      add(metresAt(first, start), metresAt(first, end),
                          Parabola<double>::through(at[0], at[1], at[2]));
                    });
    }
  }
  return profile;
}

}  // namespace tellurion
