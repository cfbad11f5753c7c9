// The frames and datums.
//
//   LatLon    geodetic latitude and longitude on the body's ellipsoid
//   Geodetic  the same with a height along the ellipsoid's normal
//   Ecef      metres from the body's centre: x to 0°N 0°E, y to 0°N 90°E, z to the north pole
//   local     east, north and up at a place
//   view      right, up and forward of a camera
//   pixels    from the picture's top left corner; a pixel's centre is at +0.5
#pragma once

#include <glm/vec3.hpp>

#include <compare>
#include <numbers>

namespace tellurion {

inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

template <class Meaning>
struct AngleOf {
  constexpr AngleOf() = default;
  explicit constexpr AngleOf(double inDegrees) : degrees(inDegrees) {}
  static constexpr AngleOf fromRadians(double radians) {
    return AngleOf(radians / kRadiansPerDegree);
  }
  constexpr double radians() const { return degrees * kRadiansPerDegree; }
  auto operator<=>(const AngleOf&) const = default;

  double degrees = 0;
};
using Latitude = AngleOf<struct NorthOfEquator>;
using Longitude = AngleOf<struct EastOfMeridian>;
using Degrees = AngleOf<struct AnyAngle>;

template <class Datum>
struct Height {
  constexpr Height() = default;
  explicit constexpr Height(double inMetres) : metres(inMetres) {}
  auto operator<=>(const Height&) const = default;

  double metres = 0;
};
using MslHeight = Height<struct Egm96>;
using EllipsoidHeight = Height<struct Wgs84>;
using GroundHeight = Height<struct Ground>;

enum class Datum { kSeaLevel, kEllipsoid, kGround };

// A height whose datum the user chose. The engine resolves it to one of the types above.
struct StatedHeight {
  double metres = 0;
  Datum datum = Datum::kSeaLevel;
  bool operator==(const StatedHeight&) const = default;
};

struct LatLon {
  Latitude lat;
  Longitude lon;
  bool operator==(const LatLon&) const = default;
};

constexpr LatLon latLon(double latDegrees, double lonDegrees) {
  return {Latitude(latDegrees), Longitude(lonDegrees)};
}

struct Geodetic {
  LatLon place;
  EllipsoidHeight height;
  bool operator==(const Geodetic&) const = default;
};

using Ecef = glm::dvec3;

struct Ray {
  Ecef origin;
  glm::dvec3 direction;  // Of unit length.

  Ecef at(double metres) const { return origin + direction * metres; }
};

}  // namespace tellurion
