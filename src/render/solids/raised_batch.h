#pragma once

#include "render/scene_frame.h"
#include "render/solids/raised_figure.h"
#include "render/solids/screen_lines.h"

namespace tellurion {

// One frame's lines, walls and roofs: what is in view, simplified for its distance.
class RaisedBatch {
 public:
  struct FaceVertex {
    glm::vec3 fromEye;
    Rgba colour;
  };
  struct Manner {
    bool extruded = false, route = false;
  };

  explicit RaisedBatch(const SceneFrame& frame);

  void add(const RaisedFigure& figure, const Paint& paint, Manner manner);

  ScreenLines& lines() { return lines_; }
  // Triangles, all facing the eye.
  const std::vector<FaceVertex>& opaqueFaces() const { return opaque_; }
  std::vector<FaceVertex> clearFacesFarToNear() const;

 private:
  struct ClearFace {
    float squaredDistance;
    std::array<FaceVertex, 3> corners;
  };

  void simplify(const RaisedFigure& figure, const SpanTree::Span& span, double depthMetres);
  void addWalls(const RaisedFigure& figure, bool closed, const Paint& paint);
  void addFace(const Ecef& a, const Ecef& b, const Ecef& c, Rgba colour);

  const SceneFrame& frame_;
  const View& view_;
  glm::dvec3 light_;
  ScreenLines lines_;
  std::vector<FaceVertex> opaque_;
  std::vector<ClearFace> clear_;
  std::vector<std::uint32_t> kept_;  // The vertices of the path in hand.
};

}  // namespace tellurion
