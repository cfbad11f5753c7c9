#include "navigation/stage.h"

#include <algorithm>
#include <cmath>

#include "astro/solar_system.h"

namespace tellurion {

const astro::CelestialBody* Stage::celestial() const {
  return system ? system->find(body.name).value_or(nullptr) : nullptr;
}

EllipsoidHeight Stage::groundAt(LatLon place) const {
  return surface ? surface->groundAt(place) : EllipsoidHeight{};
}

double Stage::clearance(const Camera& camera) const {
  const Geodetic& eye = camera.position;
  if (camera.projection == Projection::kMap) return eye.height.metres;
  const double above = eye.height.metres - groundAt(eye.place).metres;
  // Moves are in proportion to this, so an eye would never get through the surface of water.
  const bool overWater = surface && surface->floorAt(eye.place) < groundAt(eye.place);
  return overWater ? std::max(std::abs(above), kEyeClearanceMetres) : above;
}

std::optional<Ecef> Stage::pointAt(const Camera& camera, glm::dvec2 pixel) const {
  const Ray ray = view(camera).rayThrough(pixel);
  if (surface) {
    if (const auto hit = surface->cast(ray)) return hit->position;
  }
  // No higher than the ellipsoid, or from a summit this would be a floor in the sky.
  const EllipsoidHeight level = std::min(groundAt(camera.position.place), EllipsoidHeight{});
  if (camera.position.height <= level) return std::nullopt;
  const auto metres = body.ellipsoid.intersect(ray, level);
  return metres ? std::optional(ray.at(*metres)) : std::nullopt;
}

}  // namespace tellurion
