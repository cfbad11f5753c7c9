#pragma once

#include <glm/geometric.hpp>

#include "scene/time.h"
#include "terrain/camera.h"

namespace tellurion::space_views {

inline constexpr glm::ivec2 kSize(192, 192);
inline const glm::dvec2 kMiddle = glm::dvec2(kSize) / 2.0;

inline scene::Time timeOf(std::string_view text) {
  return *scene::timeIn(text);
}

inline Camera aimed(const Ecef& eye, const Ecef& target, double fov,
                    const Ellipsoid& ellipsoid = kWgs84) {
  const glm::dvec3 ahead = glm::normalize(target - eye);
  const glm::dvec3 right = glm::normalize(glm::cross(ahead, {0, 0, 1}));
  return withPose({.fov = Degrees(fov)}, eye, {right, glm::cross(right, ahead), ahead}, ellipsoid);
}

// NASA's catalogue: greatest at 18:17:20 UT, at 25° 17.4′ N, 104° 08.3′ W, for 4 min 28 s.
inline const scene::Time kGreatEclipse = timeOf("2024-04-08T18:17:20Z");
inline constexpr LatLon kNazas = latLon(25.29, -104.138);

}  // namespace tellurion::space_views
