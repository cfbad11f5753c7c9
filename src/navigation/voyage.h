// Trips through space, from near one body to near another.
#pragma once

#include "astro/solar_system.h"
#include "navigation/flight.h"

namespace tellurion {

// The camera draws back until both bodies would fit in its picture, crosses over and closes in, all
// at an even pace in the logarithm of the distance. It goes round a body only when well above it.
// This is the trip as things stand at one time: while time runs, make it anew for each frame.
class Voyage {
 public:
  // Each camera is in perspective, and names its body. That may be the same one.
  [[nodiscard]] static Result<Voyage> between(const astro::SolarSystem& system, const Camera& from,
                                              const Camera& to, astro::Utc time);

  Seconds duration() const;

  // From 0 to 1, and not eased. The camera is in the frame of the nearer body.
  Camera at(double share) const;

 private:
  struct End {
    Camera camera;
    Ellipsoid ellipsoid;
    glm::dmat3 icrfFromFixed;
    glm::dmat3 facing;  // In the ICRF: the camera turned to the body's centre.
    glm::dmat3 aside;   // The camera from `facing`.
    double range;       // Its height, more or less.
    double base;        // The rest of its distance from the centre.
  };
  static End endOf(const astro::SolarSystem& system, const astro::CelestialBody& body,
                   const Camera& camera, astro::Utc time);
  Voyage(End from, End to, const glm::dvec3& crossing);

  End from_, to_;
  glm::dvec3 crossing_;  // From centre to centre, in the ICRF.
  ZoomPath outward_, backward_;
};

// Shows a body and its rings from its sunlit side, with north up. It keeps the field of view of
// `lens`.
Camera arrivalAt(const astro::SolarSystem& system, const astro::CelestialBody& body,
                 astro::Utc time, const Camera& lens, glm::ivec2 size);

// Shows the orbits of a star's planets or a planet's moons, from above their plane.
Camera overviewOf(const astro::SolarSystem& system, const astro::CelestialBody& body,
                  astro::Utc time, const Camera& lens, glm::ivec2 size);

}  // namespace tellurion
