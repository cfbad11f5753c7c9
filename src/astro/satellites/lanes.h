// Lets one formula serve a number, or four at once. `Real` is double or Lanes, and each lane gets
// the same bits as a double would.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>

// A function of Lanes must become part of its caller: it then uses the registers of the caller's
// copy for this processor, and no vector ever crosses a call, which is what -Wpsabi warns of.
#pragma GCC diagnostic ignored "-Wpsabi"
#define TELLURION_INLINE [[gnu::always_inline]] inline

namespace tellurion::astro {

inline constexpr std::size_t kLanes = 4;
using Lanes = double __attribute__((vector_size(kLanes * sizeof(double))));

template <class Real>
TELLURION_INLINE Real filled(double value) {
  return Real{} + value;
}

// Applies a function of doubles to each lane.
template <class Function, class Real, class... Others>
TELLURION_INLINE Real eachLane(Function function, const Real& x, const Others&... others) {
  if constexpr (std::same_as<Real, double>) {
    return function(x, others...);
  } else {
    Real result{};
    for (std::size_t i = 0; i < kLanes; ++i) result[i] = function(x[i], others[i]...);
    return result;
  }
}

// Whether a comparison holds in any lane.
template <class Mask>
TELLURION_INLINE bool anyOf(const Mask& mask) {
  if constexpr (std::integral<Mask>) {
    return mask;
  } else {
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
  }
}

template <class Real>
TELLURION_INLINE Real rootOf(const Real& x) {
  return eachLane([](double value) { return std::sqrt(value); }, x);
}

template <class Real>
TELLURION_INLINE Real sizeOf(const Real& x) {
  return x < 0 ? -x : x;
}

template <class Real>
struct SinCos {
  Real sin, cos;

  // Of the sum of the angles.
  TELLURION_INLINE SinCos operator+(const SinCos& other) const {
    return {sin * other.cos + cos * other.sin, cos * other.cos - sin * other.sin};
  }
  TELLURION_INLINE SinCos doubled() const { return {2 * sin * cos, 1 - 2 * sin * sin}; }
};

// Within 1e-13 for a million turns. Taylor's series give a quarter of the angle, and doubling that
// twice needs no choice of quadrant.
template <class Real>
TELLURION_INLINE SinCos<Real> sinCos(const Real& radians) {
  constexpr double kRounder = 0x1.8p52;  // Adding it leaves no bits for a fraction.
  // A turn in two parts, of which the first has so few bits that its multiples are exact.
  constexpr double kMostOfTurn = 4 * 1.57079632673412561417,
                   kRestOfTurn = 4 * 6.077100506506192e-11;
  const Real turns = (radians * (1 / (kMostOfTurn + kRestOfTurn)) + kRounder) - kRounder;
  const Real x = 0.25 * ((radians - turns * kMostOfTurn) - turns * kRestOfTurn);
  const Real x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
  const Real sin =
      x +
      x * x2 *
          ((-1. / 6 + x2 * (1. / 120)) + x4 * (-1. / 5040 + x2 * (1. / 362'880)) +
           x8 * ((-1. / 39'916'800 + x2 * (1. / 6'227'020'800)) - x4 * (1. / 1'307'674'368'000)));
  const Real cos = (1 - 0.5 * x2) +
                   x4 * ((1. / 24 - x2 * (1. / 720)) + x4 * (1. / 40'320 - x2 * (1. / 3'628'800)) +
                         x8 * (1. / 479'001'600 - x2 * (1. / 87'178'291'200)));
  return SinCos<Real>{sin, cos}.doubled().doubled();
}

}  // namespace tellurion::astro
