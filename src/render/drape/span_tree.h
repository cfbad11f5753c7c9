#pragma once

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace tellurion {

template <class Point>
double squaredDistanceToSegment(const Point& point, const Point& from, const Point& to) {
  const Point run = to - from;
  const double square = glm::dot(run, run);
  const double share = square > 0 ? std::clamp(glm::dot(point - from, run) / square, 0.0, 1.0) : 0;
  const Point away = point - from - share * run;
  return glm::dot(away, away);
}

// The splits that Douglas and Peucker's simplification would make in some paths, at any tolerance.
// A span lies within its error of its chord, so one walk both simplifies a path and culls it.
class SpanTree {
 public:
  struct Span {
    std::uint32_t first, last;  // Indices of points.
    std::uint32_t split = 0;    // Unused if they are neighbours.
  };

  // Adds the path from `first` to the end of `points`. Its edges bend by `bend` at most.
  template <class Points, class Bend>
  Span add(const Points& points, std::size_t first, const Bend& bend) {
    nodes_.resize(std::max(nodes_.size(), points.size()));
    Span whole{static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(points.size() - 1)};
    divide(points, whole, bend, 0);
    return whole;
  }

  // In order. `visit(first, last, error)` returns whether to go on into the span's halves.
  // `visitEdge(first)` is called in its place for each single edge.
  template <class Visit, class VisitEdge>
  void walk(const Span& span, const Visit& visit, const VisitEdge& visitEdge) const {
    if (span.last - span.first < 2) {
      if (span.last > span.first) visitEdge(span.first);
      return;
    }
    const Node& node = nodes_[span.split];
    if (!visit(span.first, span.last, double{node.error})) return;
    walk({span.first, span.split, node.before}, visit, visitEdge);
    walk({span.split, span.last, node.after}, visit, visitEdge);
  }

 private:
  // Deeper than this spans are halved, so that a spiral or a zigzag cannot take quadratic time.
  static constexpr int kMaxFreeDepth = 32;

  struct Node {
    float error;
    std::uint32_t before, after;
  };

  // Returns the greatest bend in the span.
  template <class Points, class Bend>
  double divide(const Points& points, Span& span, const Bend& bend, int depth) {
    if (span.last - span.first < 2) {
      return span.last > span.first ? bend(points[span.first], points[span.last]) : 0;
    }
    double worst = 0;
    span.split = span.first + (span.last - span.first) / 2;
    for (std::uint32_t i = span.first + 1; i < span.last; ++i) {
      const double away =
          squaredDistanceToSegment(points[i], points[span.first], points[span.last]);
      if (away <= worst) continue;
      worst = away;
      if (depth < kMaxFreeDepth) span.split = i;
    }
    Span before{span.first, span.split};
    Span after{span.split, span.last};
    const double most =
        std::max(divide(points, before, bend, depth + 1), divide(points, after, bend, depth + 1));
    // Rounded up.
    const auto error = static_cast<float>((std::sqrt(worst) + most) * (1 + 1e-6));
    nodes_[span.split] = {error, before.split, after.split};
    return most;
  }

  std::vector<Node> nodes_;  // By the point at which they split.
};

}  // namespace tellurion
