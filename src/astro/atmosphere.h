#pragma once

#include <glm/vec3.hpp>

namespace tellurion {

// What a body's air is made of. Coefficients are per metre where it is densest, at 650, 550 and
// 450 nm. The Earth's profiles are those of Hillaire, "A Scalable and Production Ready Sky and
// Atmosphere Rendering Technique", 2020. His red, at 680 nm, lies beyond the band that ozone
// absorbs, which turns twilight magenta. The aerosol is that of a clear day over land.
struct Atmosphere {
  double topMetres = 100e3;
  glm::dvec3 rayleigh{6.8e-6, 13.56e-6, 30.6e-6};
  double rayleighScaleMetres = 8000;
  glm::dvec3 mie{2e-5};  // What the aerosol scatters.
  double mieAlbedo = 0.9;
  double mieScaleMetres = 1200;
  double mieAsymmetry = 0.72;
  glm::dvec3 ozone{1.7e-6, 1.88e-6, 0.1e-6};
  double ozoneMetres = 25e3, ozoneHalfWidthMetres = 15e3;
  double groundAlbedo = 0.15;

  bool operator==(const Atmosphere&) const = default;
};

}  // namespace tellurion
