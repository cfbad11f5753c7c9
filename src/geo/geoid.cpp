#include "geo/geoid.h"

#include <GeographicLib/Geoid.hpp>

#include "base/system.h"

namespace tellurion {

Result<Geoid> Geoid::egm96() {
  static const Result<Geoid> kShared = []() -> Result<Geoid> {
    try {
      Geoid geoid;
      geoid.grid_ = std::make_shared<GeographicLib::Geoid>("egm96-15", dataDirectory().string(),
                                                           /*cubic=*/true, /*threadsafe=*/true);
      return geoid;
    } catch (const GeographicLib::GeographicErr& error) {
      return fail(ErrorKind::kMissing,
                  "The built-in geoid cannot be read: {}. Set TELLURION_DATA to Tellurion's data "
                  "folder.",
                  error.what());
    }
  }();
  return kShared;
}

EllipsoidHeight Geoid::seaLevel(LatLon place) const {
  return EllipsoidHeight(grid_ ? (*grid_)(place.lat.degrees, place.lon.degrees) : 0.0);
}

}  // namespace tellurion
