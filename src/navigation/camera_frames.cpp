#include "navigation/camera_frames.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tellurion {
namespace {

using astro::CelestialBody;

constexpr double kLoyalty = 1.3;

Result<const CelestialBody*> bodyOf(const astro::SolarSystem& system, const Camera& camera,
                                    std::string_view home) {
  return system.find(camera.body.empty() ? home : camera.body);
}

// With the radius itself, a giant would keep the camera until it grazed a small moon.
double claimOf(const CelestialBody& body, double metresFromCentre) {
  const double radius = body.ellipsoid.equatorialRadius;
  return std::sqrt(radius) / std::max(metresFromCentre - radius, 1.0);
}

}  // namespace

Result<Camera> inFrameOf(const astro::SolarSystem& system, const Camera& camera,
                         std::string_view home, std::string_view body, astro::Utc time) {
  const auto from = bodyOf(system, camera, home);
  if (!from) return failure(from);
  const auto to = system.find(body);
  if (!to) return failure(to);
  Camera moved = camera;
  moved.body = (*to)->name;
  if (*to == *from) return moved;

  const glm::dmat3 icrfFromOld = system.orientationOf(**from, time).matrix;
  const glm::dmat3 newFromIcrf = system.orientationOf(**to, time).inverse().matrix;
  const glm::dvec3 centre =
      system.statesFrom(**from, astro::ttOf(time))[*to - system.bodies().data()].position.xyz;
  const glm::dvec3 eye = icrfFromOld * (*from)->ellipsoid.toEcef(camera.position) - centre;
  // A flat map has no meaning from elsewhere.
  moved.projection = Projection::kPerspective;
  return withPose(moved, newFromIcrf * eye, newFromIcrf * icrfFromOld * ecefFromView(camera),
                  (*to)->ellipsoid);
}

Result<std::string> bodyFor(const astro::SolarSystem& system, const Camera& camera,
                            std::string_view home, astro::Utc time) {
  const auto own = bodyOf(system, camera, home);
  if (!own) return failure(own);
  const glm::dvec3 eye =
      system.orientationOf(**own, time).matrix * (*own)->ellipsoid.toEcef(camera.position);
  const auto states = system.statesFrom(**own, astro::ttOf(time));
  const CelestialBody* best = *own;
  double strongest = kLoyalty * claimOf(**own, glm::length(eye));
  for (std::size_t i = 0; i < states.size(); ++i) {
    const double claim = claimOf(system.bodies()[i], glm::distance(eye, states[i].position.xyz));
    if (claim <= strongest) continue;
    strongest = claim;
    best = &system.bodies()[i];
  }
  return best->name;
}

}  // namespace tellurion
