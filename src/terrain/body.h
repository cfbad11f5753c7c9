#pragma once

#include "geo/ellipsoid.h"
#include "geo/geoid.h"

namespace tellurion {

struct Body {
  Ellipsoid ellipsoid = kWgs84;
  Geoid geoid;
};

}  // namespace tellurion
