#pragma once

#include <memory>
#include <optional>

#include "astro/time_scales.h"
#include "terrain/body.h"
#include "terrain/surface.h"

namespace tellurion {

namespace astro {
struct CelestialBody;
class SolarSystem;
}  // namespace astro

// What a camera moves over, and the picture through which the user points at it.
struct Stage {
  Body body;
  glm::ivec2 size{1, 1};
  std::shared_ptr<const Surface> surface;            // Null before the first frame: a smooth body.
  double exaggeration = 1;                           // As the surface is drawn in 3D.
  std::shared_ptr<const astro::SolarSystem> system;  // Null keeps the camera at one body.
  std::string home{kEarth};  // The scene's body, which an empty Camera::body stands for.
  astro::Utc time;

  bool away() const { return body.name != home; }
  // `body` in the system, or null.
  const astro::CelestialBody* celestial() const;

  View view(const Camera& camera) const { return viewOf(camera, size, body.ellipsoid); }
  glm::dvec2 centre() const { return glm::dvec2(size) / 2.0; }
  EllipsoidHeight groundAt(LatLon place) const;

  // Metres from the ground or the surface of water. A map counts as flat, at the ellipsoid.
  double clearance(const Camera& camera) const;

  // The ground that shows at a pixel, or nothing for the sky. The camera may have moved on since
  // the surface was drawn; beyond the drawn tiles, the ground counts as level.
  std::optional<Ecef> pointAt(const Camera& camera, glm::dvec2 pixel) const;
};

}  // namespace tellurion
