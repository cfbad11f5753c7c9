#pragma once

#include <array>

#include "terrain/tile_box.h"
#include "terrain/view.h"

namespace tellurion {

enum class Visibility : std::uint8_t { kHidden, kInMargin, kInView };

// Tests boxes against a view's frustum, a wider margin around it, and the horizon. It errs only
// towards visible.
class ViewCuller {
 public:
  // `floor` is a height that no ground is below.
  ViewCuller(const View& view, const Ellipsoid& ellipsoid, double margin, EllipsoidHeight floor);

  // For a mirrored eye, which sees as far as the true one.
  void takeHorizonFrom(EllipsoidHeight height) { eyeHorizon_ = horizonDistance(height); }
  // For a light's orthographic view, which has no horizon and ends this far ahead of its eye.
  void endAt(double metres) { end_ = metres; }

  // `distance` is the box's from the eye, and `top` the greatest height in it.
  Visibility test(const TileBox& box, double distance, EllipsoidHeight top) const;

  const View& view() const { return view_; }
  const Geodetic& eye() const { return eye_; }

 private:
  // Inside where dot(normal, point - eye) + offset >= 0.
  struct Plane {
    glm::dvec3 normal;
    double offset;
  };
  using Frustum = std::array<Plane, 4>;

  Frustum frustumBetween(glm::dvec2 low, glm::dvec2 high) const;
  bool touches(const Frustum& frustum, const TileBox& box) const;
  double horizonDistance(EllipsoidHeight height) const;

  View view_;
  Geodetic eye_;
  EllipsoidHeight floor_;
  double flattestRadius_;
  double eyeHorizon_;
  std::optional<double> end_;
  Frustum inner_, outer_;
};

}  // namespace tellurion
