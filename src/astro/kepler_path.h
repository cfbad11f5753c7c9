#pragma once

#include <optional>

#include "astro/celestial_body.h"
#include "astro/frames.h"

namespace tellurion::astro {

// The motion along an ellipse that precesses.
class KeplerPath {
 public:
  // `gm`, of the two bodies together, gives the period where the orbit states none.
  KeplerPath(KeplerOrbit orbit, double gm);

  State<Icrf> stateAt(Tt time) const;
  // Of a body whose north is the orbit's, and whose longitude 0 faces the centre on average.
  Rotation<Icrf, Fixed> lockedAt(Tt time) const;
  double periodDays() const { return 360 / degreesPerDay_; }

 private:
  struct Moment {
    glm::dmat3 icrfFromEllipse;  // Its x points to the periapsis.
    double meanAnomaly, radiansPerDay;
  };
  Moment momentAt(Tt time) const;

  KeplerOrbit orbit_;
  glm::dmat3 icrfFromPlane_;
  double degreesPerDay_, sinInclination_, cosInclination_;
};

// The ellipse that touches a motion at `time`, unless that escapes or falls straight.
std::optional<KeplerOrbit> osculatingOrbit(const State<Icrf>& state, double gm, Tt time);

}  // namespace tellurion::astro
