// The geometry of a sight line, which every analysis shares.
//
// In the vertical plane of the line the Earth is a circle, of the ellipsoid's radius in that
// direction. A point at height h, and at the angle φ from the eye, is given the coordinates
//
//   reach = R sin φ        rise = h / (1 + h / R) - (the same for the eye) - sag(reach)
//
// That is a projective map, so straight lines stay exactly straight, and rise / reach is the slope
// at which the eye sees the point. Refraction bends the line with the curvature k / R.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "geo/ellipsoid.h"

namespace tellurion {

inline constexpr double kOpticalRefraction = 1.0 / 7, kRadioRefraction = 1.0 / 4;

// Ground that stands no higher than this above a line does not block it, so that a target on the
// ground does not hide itself.
inline constexpr double kGrazingMetres = 1e-6;

// Hidden if known ground blocks the line. Otherwise unknown if it crosses ground that is not known.
enum class Verdict : std::uint8_t { kHidden = 0, kVisible = 1, kUnknown = 255 };

// Of the ellipsoid's section along a bearing (Euler's formula).
double radiusOfCurvature(Latitude lat, Degrees bearing, const Ellipsoid& on = kWgs84);

template <class Real>
class Sight {
 public:
  Sight(MslHeight eye, double radius, double refraction)
      : inverseRadius_(static_cast<Real>(1 / radius)),
        eye_(static_cast<Real>(eye.metres / (1 + eye.metres / radius))),
        bulge_(static_cast<Real>(0.5 / (radius + eye.metres))),
        bend_(static_cast<Real>(0.5 * refraction / radius)) {}

  Real reachAt(Real metresAlong) const {
    return std::sin(metresAlong * inverseRadius_) / inverseRadius_;
  }

  // The series is that of 1 - cos φ in sin φ. It is good to 0.1 m at 1,000 km.
  Real sag(Real reach) const {
    const Real sine = reach * inverseRadius_;
    const Real square = sine * sine;
    return reach * reach * (bulge_ * (1 + square * (Real(0.25) + Real(0.125) * square)) - bend_);
  }

  Real rise(Real height, Real reach) const {
    return height / (1 + height * inverseRadius_) - eye_ - sag(reach);
  }

  // The inverse of rise.
  Real heightOf(Real rise, Real reach) const {
    const Real lowered = rise + eye_ + sag(reach);
    return lowered / (1 - lowered * inverseRadius_);
  }

 private:
  Real inverseRadius_, eye_, bulge_, bend_;
};

// A straight line over a bilinear patch has a parabola for its profile. This is a parabola over u
// from 0 to 1.
template <class Real>
struct Parabola {
  static Parabola through(Real start, Real middle, Real end) {
    const Real square = 2 * (start + end) - 4 * middle;
    return {start, end - start - square, square};
  }
  Real at(Real u) const { return constant + u * (linear + u * square); }

  Real constant, linear, square;
};

// The greatest slope to a stretch of ground whose rise is a parabola, leaving out its start.
template <class Real>
[[gnu::always_inline]] inline Real steepest(const Parabola<Real>& rise, Real nearReach,
                                            Real farReach) {
  constexpr Real kTiny = Real(1e-9);
  const Real length = farReach - nearReach;
  // Where the derivative of rise / reach vanishes, in the form that does not cancel.
  const Real q = std::max(
      Real(0), (rise.constant * length - rise.linear * nearReach) / std::min(rise.square, -kTiny));
  const Real u = std::min(
      Real(1), q / (nearReach + std::sqrt(std::abs(nearReach * nearReach + length * q)) + kTiny));
  return std::max(rise.at(u) / (nearReach + u * length + kTiny), rise.at(1) / (farReach + kTiny));
}

}  // namespace tellurion
