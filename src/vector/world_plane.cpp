#include "vector/world_plane.h"

#include <algorithm>
#include <cmath>

#include "geo/tiling.h"
#include "vector/clipping.h"

namespace tellurion {
namespace {

// A slanting line that is straight in degrees is curved on the map: by 3 m over this many, at 60°.
constexpr double kLongestSlant = 0.05;

void unwrap(Shape shape, double longestStep, DegreePath& path) {
  if (shape == Shape::kArea && path.front() != path.back()) path.push_back(path.front());
  // These may run from one edge of the map to the other, as Antarctica and the equator do.
  const bool maySpan = shape == Shape::kArea || path.size() == 2;
  const auto onEdge = [](double lon) { return std::abs(std::abs(lon) - 180) < 1e-6; };
  double shift = 0, last = path.front().x, latitudes = 0;
  for (glm::dvec2& point : path) {
    const double step = point.x - last;
    if (std::abs(step) > longestStep && !(maySpan && onEdge(last) && onEdge(point.x))) {
      shift -= 360 * std::round(step / 360);
    }
    last = point.x;
    point.x += shift;
    latitudes += point.y;
  }
  if (shape == Shape::kArea && shift != 0) {
    const glm::dvec2 first = path.front();
    const double pole = std::copysign(90.0, latitudes);
    path.insert(path.end(), {{path.back().x, pole}, {first.x, pole}, first});
  }
}

double westOf(const DegreePath& path) {
  return std::ranges::min(path, {}, [](glm::dvec2 point) { return point.x; }).x;
}

Path verticesOf(Shape shape, const DegreePath& degrees, double shift) {
  Path path;
  glm::dvec2 last = degrees.front();
  for (const glm::dvec2 next : degrees) {
    const glm::dvec2 span = glm::abs(next - last);
    const double slant = span.x > 0 ? std::min(span.y, 180.0) : 0;
    const int steps = 1 + static_cast<int>(slant / kLongestSlant);
    for (int step = 1; step <= steps; ++step) {
      const Vertex vertex =
          vertexAt(glm::mix(last, next, 1.0 * step / steps) + glm::dvec2(shift, 0));
      if (path.empty() || vertex != path.back()) path.push_back(vertex);
    }
    last = next;
  }
  if (shape == Shape::kArea) path.pop_back();
  return path;
}

}  // namespace

Vertex vertexAt(glm::dvec2 degrees) {
  const double lat = std::clamp(degrees.y, -kMercatorLimit.degrees, kMercatorLimit.degrees);
  const glm::dvec2 uv(std::clamp(degrees.x / 360 + 0.5, -0.99, 1.99),
                      uvInTile({}, latLon(lat, 0)).y);
  return {glm::round(uv * double{kWorldUnits})};
}

LatLon placeOf(Vertex vertex) {
  return placeInTile({}, glm::dvec2(vertex) / double{kWorldUnits});
}

void project(Shape shape, std::vector<DegreePath> parts, double longestStep,
             std::vector<Path>& paths) {
  for (DegreePath& part : parts) {
    std::erase_if(part, [](glm::dvec2 point) { return !std::isfinite(point.x + point.y); });
    const bool isOuter = &part == parts.data();
    if (part.empty() && isOuter && shape == Shape::kArea) return;
    if (part.empty()) continue;
    if (shape == Shape::kPoints) {
      for (const glm::dvec2 point : part) {
        paths.push_back({vertexAt({std::remainder(point.x, 360), point.y})});
      }
      continue;
    }
    unwrap(shape, longestStep, part);
    Path path = verticesOf(shape, part, -360 * std::floor((westOf(part) + 180) / 360));
    if (shape == Shape::kArea && (areaOf(path) > 0) != isOuter) std::ranges::reverse(path);
    if (Envelope::around(path).high.x > kWorldUnits) {
      Path beyond = path;
      for (Vertex& vertex : beyond) vertex.x -= kWorldUnits;
      clip(shape, std::move(beyond), kWholeWorld, paths);
    }
    clip(shape, std::move(path), kWholeWorld, paths);
  }
}

}  // namespace tellurion
