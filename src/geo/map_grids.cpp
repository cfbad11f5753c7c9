#include "geo/map_grids.h"

#include <GeographicLib/MGRS.hpp>
#include <GeographicLib/OSGB.hpp>
#include <GeographicLib/PolarStereographic.hpp>
#include <GeographicLib/TransverseMercator.hpp>
#include <GeographicLib/UTMUPS.hpp>
#include <glm/geometric.hpp>

#include "geo/ellipsoid.h"

namespace tellurion {
namespace {

using GeographicLib::OSGB;
using GeographicLib::PolarStereographic;
using GeographicLib::TransverseMercator;

GridPoint falseOriginOf(UtmZone zone) {
  if (zone.number == 0) return {2e6, 2e6};
  return {5e5, zone.north ? 0 : 1e7};
}

double meridianOf(UtmZone zone) {
  return 6 * zone.number - 183;
}

// From OSGB36 to WGS84: the Helmert transformation EPSG:1314, applied as PROJ does.
constexpr glm::dvec3 kDatumShift(446.448, -125.157, 542.060);
constexpr glm::dvec3 kDatumTurn = glm::dvec3(0.150, 0.247, 0.842) * (kRadiansPerDegree / 3600);
constexpr double kDatumScale = 1 - 20.489e-6;

Ellipsoid airy() {
  return {OSGB::EquatorialRadius(), OSGB::Flattening()};
}

// Parts the two numbers at the end of a reference.
std::string spaced(std::string reference, int digits) {
  const auto width = static_cast<std::size_t>(digits);
  if (width == 0) return reference;
  reference.insert(reference.size() - 2 * width, 1, ' ');
  return reference.insert(reference.size() - width, 1, ' ');
}

}  // namespace

UtmZone utmZoneAt(LatLon place) {
  return {GeographicLib::UTMUPS::StandardZone(place.lat.degrees, place.lon.degrees),
          place.lat.degrees >= 0};
}

// GeographicLib's UTMUPS would throw a little way outside the zone.
GridPoint toUtm(LatLon place, UtmZone zone) {
  const double lat = place.lat.degrees, lon = place.lon.degrees;
  double x = 0, y = 0;
  if (zone.number == 0) {
    PolarStereographic::UPS().Forward(zone.north, lat, lon, x, y);
  } else {
    TransverseMercator::UTM().Forward(meridianOf(zone), lat, lon, x, y);
  }
  const GridPoint origin = falseOriginOf(zone);
  return {origin.easting + x, origin.northing + y};
}

LatLon fromUtm(GridPoint point, UtmZone zone) {
  const GridPoint origin = falseOriginOf(zone);
  const double x = point.easting - origin.easting, y = point.northing - origin.northing;
  LatLon place;
  if (zone.number == 0) {
    PolarStereographic::UPS().Reverse(zone.north, x, y, place.lat.degrees, place.lon.degrees);
  } else {
    TransverseMercator::UTM().Reverse(meridianOf(zone), x, y, place.lat.degrees, place.lon.degrees);
  }
  return place;
}

std::string mgrsOf(LatLon place, int digits) {
  const UtmZone zone = utmZoneAt(place);
  const GridPoint point = toUtm(place, zone);
  std::string reference;
  GeographicLib::MGRS::Forward(zone.number, zone.north, point.easting, point.northing,
                               place.lat.degrees, digits, reference);
  return spaced(reference, digits).insert(zone.number == 0 ? 1 : 3, 1, ' ');
}

GridPoint toBritishGrid(LatLon place) {
  const Ecef moved = (kWgs84.toEcef({place}) - kDatumShift) / kDatumScale;
  const LatLon british = airy().toGeodetic(moved - glm::cross(kDatumTurn, moved)).place;
  GridPoint point;
  OSGB::Forward(british.lat.degrees, british.lon.degrees, point.easting, point.northing);
  return point;
}

LatLon fromBritishGrid(GridPoint point) {
  LatLon place;
  OSGB::Reverse(point.easting, point.northing, place.lat.degrees, place.lon.degrees);
  const Ecef british = airy().toEcef({place});
  return kWgs84.toGeodetic(kDatumShift + kDatumScale * (british + glm::cross(kDatumTurn, british)))
      .place;
}

bool isOnBritishGrid(GridPoint point) {
  return point.easting >= 0 && point.easting < 7e5 && point.northing >= 0 && point.northing < 13e5;
}

std::optional<std::string> britishReferenceOf(GridPoint point, int digits) {
  if (!isOnBritishGrid(point)) return std::nullopt;
  std::string reference;
  OSGB::GridReference(point.easting, point.northing, digits, reference);
  return spaced(reference, digits);
}

}  // namespace tellurion
