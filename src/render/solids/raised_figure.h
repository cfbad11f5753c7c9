#pragma once

#include "render/drape/span_tree.h"
#include "render/solids/ear_clipping.h"
#include "scene/item.h"
#include "terrain/ground_index.h"

namespace tellurion {

// A figure at its heights. Long edges are split, so that they follow the body's curve.
class RaisedFigure {
 public:
  struct Vertex {
    scene::Position position;
    glm::dvec3 up;
    bool given;  // It was in the figure.
  };
  struct Path {
    SpanTree::Span span;
    bool closed;  // Its last vertex then repeats its first.
  };

  explicit RaisedFigure(const scene::Figure& figure, const Ellipsoid& on = kWgs84);

  // Around it, at any height of the ground.
  std::pair<Ecef, double> sphere(double exaggeration) const;

  // Works out the points again if they may have moved. `groundStamp` changes with the ground.
  void place(const GroundIndex& ground, double exaggeration, std::size_t groundStamp);

  const std::vector<Vertex>& vertices() const { return vertices_; }
  const std::vector<Ecef>& points() const { return points_; }  // One for each vertex.
  const std::vector<Path>& paths() const { return paths_; }
  const SpanTree& tree() const { return tree_; }
  const std::vector<Triangle>& roof() const { return roof_; }

 private:
  void addPath(const scene::Path& path, bool closed, double stepMetres);
  void addRoof(std::span<const Path> loops, const GroundIndex& ground);

  Ellipsoid on_;
  std::vector<Vertex> vertices_;
  std::vector<Ecef> points_;
  std::vector<Path> paths_;
  std::vector<std::pair<std::size_t, std::size_t>> areas_;  // Their first paths, and how many.
  SpanTree tree_;
  std::vector<Triangle> roof_;

  Ecef centre_{0};  // With the radius, around its places on the ellipsoid.
  double radius_ = 0, highest_ = 0;
  bool followsGround_ = false;
  std::optional<double> exaggeration_;
  std::size_t groundStamp_ = 0;
};

}  // namespace tellurion
