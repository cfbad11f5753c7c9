#include "render/solids/raised_figure.h"

#include <map>

#include "scene/paths.h"

namespace tellurion {
namespace {

// A chord this long sags by half a metre. Large areas take longer ones, to bound their triangles.
constexpr double kStepMetres = 5000;
constexpr double kOutlineSteps = 64, kRoofSteps = 16;
constexpr std::size_t kMaxRoofTriangles = 200'000;  // Past this they are not split further.
constexpr double kHighestGround = 11'200,
                 kHighestElsewhere = 25'000;  // Or deepest, from the ellipsoid.

double stepOn(const Ellipsoid& on) {
  return kStepMetres * std::sqrt(on.equatorialRadius / kWgs84.equatorialRadius);
}

double metresBetween(const glm::dvec3& up, const glm::dvec3& otherUp, const Ellipsoid& on) {
  return 2 * std::asin(std::min(glm::distance(up, otherUp) / 2, 1.0)) * on.equatorialRadius;
}

double widthOf(const scene::Path& loop, const Ellipsoid& on) {
  if (loop.empty()) return 0;
  const glm::dvec3 start = upAt(loop.front().place);
  double width = 0;
  for (const auto& vertex : loop)
    width = std::max(width, metresBetween(start, upAt(vertex.place), on));
  return width;
}

}  // namespace

RaisedFigure::RaisedFigure(const scene::Figure& figure, const Ellipsoid& on) : on_(on) {
  for (const scene::Path& line : figure.lines) addPath(line, false, stepOn(on));
  for (const scene::Polygon& area : figure.areas) {
    if (area.outer.empty()) continue;
    const std::size_t first = paths_.size();
    const double step = std::max(stepOn(on), widthOf(area.outer, on_) / kOutlineSteps);
    addPath(area.outer, true, step);
    for (const scene::Path& hole : area.holes) addPath(hole, true, step);
    areas_.emplace_back(first, paths_.size() - first);
  }
  for (const scene::Position& point : figure.points) addPath({point}, false, stepOn(on));

  for (const Vertex& vertex : vertices_) {
    centre_ += on_.pointWithNormal(vertex.up) / static_cast<double>(vertices_.size());
    highest_ = std::max(highest_, std::abs(vertex.position.height.metres));
    followsGround_ |= vertex.position.height.datum == Datum::kGround;
  }
  for (const Vertex& vertex : vertices_) {
    radius_ = std::max(radius_, glm::distance(centre_, on_.pointWithNormal(vertex.up)));
  }
}

void RaisedFigure::addPath(const scene::Path& path, bool closed, double stepMetres) {
  if (path.empty()) return;
  const auto first = static_cast<std::uint32_t>(vertices_.size());
  vertices_.push_back({path[0], upAt(path[0].place), true});
  for (std::size_t i = 0; i < scene::countEdges(path, closed); ++i) {
    const scene::Position& to = path[(i + 1) % path.size()];
    const glm::dvec3 up = upAt(to.place);
    const auto steps =
        static_cast<int>(std::ceil(metresBetween(vertices_.back().up, up, on_) / stepMetres));
    for (int step = 1; step < steps; ++step) {
      const scene::Position position = scene::between(path[i], to, 1.0 * step / steps, on_);
      vertices_.push_back({position, upAt(position.place), false});
    }
    vertices_.push_back({to, up, true});
  }
  paths_.push_back({{first, static_cast<std::uint32_t>(vertices_.size() - 1)}, closed});
}

std::pair<Ecef, double> RaisedFigure::sphere(double exaggeration) const {
  return {centre_, radius_ + (highest_ + (on_ == kWgs84 ? kHighestGround : kHighestElsewhere)) *
                                 std::max(exaggeration, 1.0)};
}

void RaisedFigure::place(const GroundIndex& ground, double exaggeration, std::size_t groundStamp) {
  const bool rescaled = exaggeration_ != exaggeration;
  if (!rescaled && (!followsGround_ || groundStamp == groundStamp_)) return;
  const bool first = !exaggeration_;
  exaggeration_ = exaggeration;
  groundStamp_ = groundStamp;

  points_.resize(vertices_.size());
  for (std::size_t i = 0; i < vertices_.size(); ++i) {
    const auto& [position, up, given] = vertices_[i];
    // Ground that is out of view is slow to find, so there a point stays where it was.
    if (const auto point = ground.place(up, position.height)) {
      points_[i] = *point;
    } else if (rescaled) {
      points_[i] = ground.placeAnywhere(position.place, position.height);
    }
  }
  for (Path& path : paths_) {
    path.span = tree_.add(std::span<const Ecef>(points_).first(path.span.last + 1), path.span.first,
                          [](const Ecef&, const Ecef&) { return 0.0; });
  }
  if (!first) return;
  for (const auto& [start, count] : areas_)
    addRoof(std::span(paths_).subspan(start, count), ground);
}

void RaisedFigure::addRoof(std::span<const Path> loops, const GroundIndex& ground) {
  // It is cut up in its own plane, for it may as well be a wall (Newell's normal).
  const SpanTree::Span& outer = loops[0].span;
  const Ecef origin = points_[outer.first];
  glm::dvec3 normal(0);
  double width = 0;
  for (std::uint32_t i = outer.first; i < outer.last; ++i) {
    normal += glm::cross(points_[i] - origin, points_[i + 1] - origin);
    width = std::max(width, glm::distance(points_[i], origin));
  }
  if (normal == glm::dvec3(0)) return;
  normal = glm::normalize(normal);
  const glm::dvec3 across =
      glm::cross(normal, std::abs(normal.z) < 0.9 ? Ecef(0, 0, 1) : Ecef(1, 0, 0));
  const glm::dvec3 along = glm::cross(normal, across);

  std::vector<glm::dvec2> flat;
  std::vector<std::uint32_t> indices, sizes;
  for (const Path& loop : loops) {
    sizes.push_back(loop.span.last - loop.span.first);
    for (std::uint32_t i = loop.span.first; i < loop.span.last; ++i) {
      flat.emplace_back(glm::dot(points_[i] - origin, across),
                        glm::dot(points_[i] - origin, along));
      indices.push_back(i);
    }
  }
  std::vector<Triangle> waiting = clipEars(flat, sizes);
  for (Triangle& triangle : waiting) {
    for (std::uint32_t& corner : triangle) corner = indices[corner];
  }

  // Whether an edge is halved depends on it alone, so neighbours still meet.
  const double step = std::max(1.01 * stepOn(on_), width / kRoofSteps);
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> middles;
  while (!waiting.empty()) {
    Triangle triangle = waiting.back();
    waiting.pop_back();
    std::array<double, 3> lengths{};
    for (std::size_t i = 0; i < 3; ++i) {
      lengths[i] =
          metresBetween(vertices_[triangle[i]].up, vertices_[triangle[(i + 1) % 3]].up, on_);
    }
    const auto longest = std::ranges::max_element(lengths) - lengths.begin();
    if (lengths[longest] <= step || roof_.size() > kMaxRoofTriangles) {
      roof_.push_back(triangle);
      continue;
    }
    std::rotate(triangle.begin(), triangle.begin() + longest, triangle.end());
    const auto [from, to, opposite] = triangle;
    const auto [middle, fresh] = middles.try_emplace(std::minmax(from, to), vertices_.size());
    if (fresh) {
      const auto position =
          scene::between(vertices_[from].position, vertices_[to].position, 0.5, on_);
      vertices_.push_back({position, upAt(position.place), false});
      points_.push_back(ground.placeAnywhere(position.place, position.height));
    }
    waiting.push_back({from, middle->second, opposite});
    waiting.push_back({middle->second, to, opposite});
  }
}

}  // namespace tellurion
