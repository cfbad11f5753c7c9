#include "terrain/view.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tellurion {
namespace {

// A map is flat, so its eye need only clear the geoid.
constexpr EllipsoidHeight kMapEyeHeight{1000};

}  // namespace

Ray View::rayThrough(glm::dvec2 pixel) const {
  const glm::dvec2 at = low + (high - low) * glm::dvec2(pixel.x / size.x, 1 - pixel.y / size.y);
  if (orthographic) return {eye + ecefFromView * glm::dvec3(at, 0), ecefFromView[2]};
  return {eye, glm::normalize(ecefFromView * glm::dvec3(at, 1))};
}

std::optional<glm::dvec2> View::project(const Ecef& point) const {
  const glm::dvec3 inView = (point - eye) * ecefFromView;
  if (inView.z <= 0) return std::nullopt;
  const glm::dvec2 fraction =
      (glm::dvec2(inView) / (orthographic ? 1 : inView.z) - low) / (high - low);
  return glm::dvec2(fraction.x * size.x, (1 - fraction.y) * size.y);
}

View viewOf(const Camera& camera, glm::ivec2 size, const Ellipsoid& ellipsoid) {
  const bool map = camera.projection == Projection::kMap;
  const double halfWidth =
      std::tan(camera.fov.radians() / 2) * (map ? camera.position.height.metres : 1);
  const glm::dvec2 corner(halfWidth, halfWidth * size.y / size.x);
  return {ellipsoid.toEcef({camera.position.place, map ? kMapEyeHeight : camera.position.height}),
          ecefFromView(camera),
          size,
          -corner,
          corner,
          map};
}

}  // namespace tellurion
