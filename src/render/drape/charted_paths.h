#pragma once

#include <array>
#include <memory>

#include "geo/ellipsoid.h"
#include "render/drape/chart.h"
#include "render/drape/span_tree.h"
#include "scene/item.h"

namespace tellurion {

// Lines, or the loops of areas, ready to be traced across any tile at any scale.
class ChartedPaths {
 public:
  // One of no length, for each point.
  explicit ChartedPaths(const std::vector<scene::Position>& points, const Ellipsoid& on = kWgs84);
  explicit ChartedPaths(const std::vector<scene::Path>& lines, const Ellipsoid& on = kWgs84);
  explicit ChartedPaths(const std::vector<scene::Polygon>& areas, const Ellipsoid& on = kWgs84);
  explicit ChartedPaths(const scene::Track& track, const Ellipsoid& on = kWgs84);

  std::size_t vertices() const { return vertices_.size(); }
  bool closed() const { return closed_; }
  const ChartBox& box() const { return box_; }  // On the Mercator chart, around the insides too.

  struct Segment {
    glm::dvec2 from, to;
    double fromMetres, toMetres;  // Along its path.
  };
  struct Request {
    Face face;
    ChartBox window;
    double tolerance;
    std::optional<scene::Period> period;  // Of a track.
  };
  // Appends segments that follow the geodesics within the window. Outside it, lines are left out
  // and loops take short cuts that keep their winding. Returns the winding at the chart's far top.
  // Going down, it falls by 1 at each segment that runs to the right, and it is 1 inside an area.
  int trace(const Request& request, std::vector<Segment>& segments) const;

 private:
  struct Vertex {
    LatLon place;
    double metres;
  };
  struct Chart {
    struct Path {
      SpanTree::Span span;
      ChartBox box;
    };
    std::vector<glm::dvec2> points;
    std::vector<Path> paths;
    SpanTree tree;
  };
  class Tracer;

  void extend(LatLon place, std::optional<scene::Time> time = {}, int depth = 0);
  void addLoop(const scene::Path& loop, int inside);
  void endPath();
  const Chart& chartOf(Face face) const;

  Ellipsoid on_;
  bool closed_ = false;
  std::vector<Vertex> vertices_;
  std::vector<scene::Time> times_;  // Empty, or one for each vertex.
  std::size_t pathStart_ = 0;
  int northWinding_ = 0, southWinding_ = 0;  // At the poles.
  ChartBox box_;
  Chart mercator_;
  mutable std::array<std::unique_ptr<Chart>, 2> caps_;  // Made on first use.
};

}  // namespace tellurion
