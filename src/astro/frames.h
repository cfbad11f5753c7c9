// The frames of space, as distinct types. All are right-handed, and lengths are metres.
#pragma once

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace tellurion::astro {

struct Icrf;   // Fixed to the stars: nearly the Earth's equator and equinox of J2000.
struct Teme;   // The Earth's true equator and mean equinox of date, which SGP4 works in.
struct Fixed;  // Turns with a body: x is its longitude 0, and z its north. The Earth's is ECEF.

template <class Frame>
struct Vector {
  glm::dvec3 xyz{0};

  Vector operator+(const Vector& other) const { return {xyz + other.xyz}; }
  Vector operator-(const Vector& other) const { return {xyz - other.xyz}; }
  Vector operator*(double factor) const { return {xyz * factor}; }
};

template <class Frame>
struct State {
  Vector<Frame> position;
  Vector<Frame> velocity;  // Metres a second.

  State operator+(const State& other) const {
    return {position + other.position, velocity + other.velocity};
  }
  State operator-(const State& other) const {
    return {position - other.position, velocity - other.velocity};
  }
  State operator*(double factor) const { return {position * factor, velocity * factor}; }
};

template <class To, class From>
struct Rotation {
  glm::dmat3 matrix{1};

  Vector<To> operator*(const Vector<From>& vector) const { return {matrix * vector.xyz}; }
  template <class First>
  Rotation<To, First> operator*(const Rotation<From, First>& first) const {
    return {matrix * first.matrix};
  }
  Rotation<From, To> inverse() const { return {glm::transpose(matrix)}; }
};

inline constexpr double kAuMetres = 149'597'870'700;
inline constexpr double kLightMetresPerSecond = 299'792'458;

}  // namespace tellurion::astro
