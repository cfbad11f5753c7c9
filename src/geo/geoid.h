#pragma once

#include <memory>

#include "base/result.h"
#include "geo/coordinates.h"

namespace GeographicLib {
class Geoid;
}

namespace tellurion {

// Sea level, relative to the ellipsoid. Cheap to copy, and safe to share between threads.
class Geoid {
 public:
  // Sea level lies on the ellipsoid.
  Geoid() = default;

  // The built-in 15′ grid, interpolated cubically. It is read once in a process.
  [[nodiscard]] static Result<Geoid> egm96();

  EllipsoidHeight seaLevel(LatLon place) const;

  EllipsoidHeight toEllipsoid(MslHeight height, LatLon place) const {
    return EllipsoidHeight(height.metres + seaLevel(place).metres);
  }
  MslHeight toMsl(EllipsoidHeight height, LatLon place) const {
    return MslHeight(height.metres - seaLevel(place).metres);
  }

 private:
  std::shared_ptr<const GeographicLib::Geoid> grid_;
};

}  // namespace tellurion
