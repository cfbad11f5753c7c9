#include "terrain/view_culler.h"

#include <algorithm>

namespace tellurion {

ViewCuller::ViewCuller(const View& view, const Ellipsoid& ellipsoid, double margin,
                       EllipsoidHeight floor)
    : view_(view),
      eye_(ellipsoid.toGeodetic(view.eye)),
      floor_(floor),
      flattestRadius_(ellipsoid.equatorialRadius / (1 - ellipsoid.flattening)),
      eyeHorizon_(horizonDistance(eye_.height)),
      inner_(frustumBetween(view.low, view.high)) {
  const glm::dvec2 size = view.high - view.low;
  const double extra = margin * std::max(size.x, size.y);
  outer_ = frustumBetween(view.low - extra, view.high + extra);
}

Visibility ViewCuller::test(const TileBox& box, double distance, EllipsoidHeight top) const {
  if (view_.orthographic) {
    // The far side. Flattening tilts the outline's plane by less than a hundredth of a radian.
    const glm::dvec3 forward = view_.ecefFromView[2];
    const double end = end_ ? glm::dot(view_.eye, forward) + *end_ : flattestRadius_ / 100;
    if (glm::dot(box.centre, forward) - box.reach(forward) > end) return Visibility::kHidden;
  } else if (distance > eyeHorizon_ + horizonDistance(top)) {
    return Visibility::kHidden;
  }
  if (touches(inner_, box)) return Visibility::kInView;
  return touches(outer_, box) ? Visibility::kInMargin : Visibility::kHidden;
}

ViewCuller::Frustum ViewCuller::frustumBetween(glm::dvec2 low, glm::dvec2 high) const {
  const auto plane = [&](int axis, double sign, double edge) -> Plane {
    const glm::dvec3 inward = view_.ecefFromView[axis] * sign;
    if (view_.orthographic) return {inward, -sign * edge};
    return {inward - view_.ecefFromView[2] * (sign * edge), 0};
  };
  return {plane(0, 1, low.x), plane(0, -1, high.x), plane(1, 1, low.y), plane(1, -1, high.y)};
}

bool ViewCuller::touches(const Frustum& frustum, const TileBox& box) const {
  const glm::dvec3 centre = box.centre - view_.eye;
  return std::ranges::all_of(frustum, [&](const Plane& plane) {
    return glm::dot(plane.normal, centre) + plane.offset + box.reach(plane.normal) >= 0;
  });
}

// No horizon is further than on a sphere with the ellipsoid's least curvature.
double ViewCuller::horizonDistance(EllipsoidHeight height) const {
  const double above = std::max(0.0, height.metres - floor_.metres);
  return std::sqrt(above * (2 * flattestRadius_ + above));
}

}  // namespace tellurion
