#include "geo/geoid.h"

#include <GeographicLib/Geoid.hpp>

#include "base/system.h"

namespace tellurion {

namespace {

// Only one that holds all of its grid may be shared between threads.
std::shared_ptr<const GeographicLib::Geoid> openEgm96(bool whole) {
  return std::make_shared<GeographicLib::Geoid>("egm96-15", dataDirectory().string(),
                                                /*cubic=*/true, /*threadsafe=*/whole);
}

}  // namespace

// This checks the file. Reading it takes some milliseconds, and waits for the first question.
Result<Geoid> Geoid::egm96() {
  static const Result<Geoid> kShared = []() -> Result<Geoid> {
    try {
      Geoid geoid;
      geoid.grid_ = openEgm96(/*whole=*/false);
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
  if (!grid_) return {};
  static const auto kWhole = openEgm96(/*whole=*/true);
  return EllipsoidHeight((*kWhole)(place.lat.degrees, place.lon.degrees));
}

}  // namespace tellurion
