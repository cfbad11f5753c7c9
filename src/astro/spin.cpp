#include "astro/spin.h"

#include <cmath>

namespace tellurion::astro {

glm::dmat3 icrfFromPlane(const Pole& pole) {
  const double sinRa = std::sin(pole.rightAscension.radians());
  const double cosRa = std::cos(pole.rightAscension.radians());
  const double sinDec = std::sin(pole.declination.radians());
  const double cosDec = std::cos(pole.declination.radians());
  return {{-sinRa, cosRa, 0},
          {-sinDec * cosRa, -sinDec * sinRa, cosDec},
          {cosDec * cosRa, cosDec * sinRa, sinDec}};
}

Rotation<Fixed, Icrf> fixedFromIcrf(const Spin& spin, Tt time) {
  Pole pole = spin.pole;
  pole.rightAscension.degrees += spin.rightAscensionPerCentury * time.centuries();
  pole.declination.degrees += spin.declinationPerCentury * time.centuries();
  Degrees meridian(spin.meridian.degrees +
                   (spin.degreesPerDay + spin.degreesPerDaySquared * time.days) * time.days);
  for (const SpinTerm& term : spin.terms) {
    const double angle = term.cycle.radiansAfter(time.days);
    pole.rightAscension.degrees += term.rightAscension.degrees * std::sin(angle);
    pole.declination.degrees += term.declination.degrees * std::cos(angle);
    meridian.degrees += term.meridian.degrees * std::sin(angle);
  }
  const double sine = std::sin(meridian.radians());
  const double cosine = std::cos(meridian.radians());
  return {glm::transpose(icrfFromPlane(pole) *
                         glm::dmat3({cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}))};
}

// The IAU's working group on cartographic coordinates and rotational elements, 2009.
const Spin& moonSpin() {
  const auto term = [](double phase, double rate, double ra, double dec, double meridian) {
    return SpinTerm{{Degrees(phase), rate}, Degrees(ra), Degrees(dec), Degrees(meridian)};
  };
  static const Spin kSpin{.pole = {Degrees(269.9949), Degrees(66.5392)},
                          .rightAscensionPerCentury = 0.0031,
                          .declinationPerCentury = 0.0130,
                          .meridian = Degrees(38.3213),
                          .degreesPerDay = 13.17635815,
                          .degreesPerDaySquared = -1.4e-12,
                          .terms = {
                              term(125.045, -0.0529921, -3.8787, 1.5419, 3.5610),
                              term(250.089, -0.1059842, -0.1204, 0.0239, 0.1208),
                              term(260.008, 13.0120009, 0.0700, -0.0278, -0.0642),
                              term(176.625, 13.3407154, -0.0172, 0.0068, 0.0158),
                              term(357.529, 0.9856003, 0, 0, 0.0252),
                              term(311.589, 26.4057084, 0.0072, -0.0029, -0.0066),
                              term(134.963, 13.0649930, 0, 0.0009, -0.0047),
                              term(276.617, 0.3287146, 0, 0, -0.0046),
                              term(34.226, 1.7484877, 0, 0, 0.0028),
                              term(15.134, -0.1589763, -0.0052, 0.0008, 0.0052),
                              term(119.743, 0.0036096, 0, 0, 0.0040),
                              term(239.961, 0.1643573, 0, 0, 0.0019),
                              term(25.053, 12.9590088, 0.0043, -0.0009, -0.0044),
                          }};
  return kSpin;
}

}  // namespace tellurion::astro
