#pragma once

#include <string>
#include <string_view>

#include "geo/ellipsoid.h"
#include "geo/geoid.h"

namespace tellurion {

inline constexpr std::string_view kEarth = "Earth";

struct Body {
  Ellipsoid ellipsoid = kWgs84;
  Geoid geoid;
  std::string name{kEarth};  // As astro::SolarSystem spells it.

  bool isEarth() const { return name == kEarth; }
};

}  // namespace tellurion
