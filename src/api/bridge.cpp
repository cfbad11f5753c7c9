#include "api/bridge.h"

#include <bit>

#include "base/installation.h"

namespace tellurion::api {

const char* version() {
  return tellurion::version();
}

std::string Option::textOf(double number) {
  return fmt::to_string(number);
}

}  // namespace tellurion::api

namespace tellurion::impl {
namespace {

// Far past the solar system, and its square is still a number.
constexpr double kFarthestMetres = 1e18;

template <class Public, class Own>
constexpr bool numberedAlike(std::initializer_list<std::pair<Public, Own>> pairs) {
  return std::ranges::all_of(pairs, [](const auto& pair) {
    return static_cast<int>(pair.first) == static_cast<int>(pair.second);
  });
}

static_assert(numberedAlike<api::ErrorKind, ErrorKind>(
    {{api::ErrorKind::kUsage, ErrorKind::kUsage},
     {api::ErrorKind::kInvalid, ErrorKind::kInvalid},
     {api::ErrorKind::kMissing, ErrorKind::kMissing},
     {api::ErrorKind::kCorrupt, ErrorKind::kCorrupt},
     {api::ErrorKind::kUnavailable, ErrorKind::kUnavailable},
     {api::ErrorKind::kCancelled, ErrorKind::kCancelled}}));
static_assert(numberedAlike<api::Datum, Datum>({{api::Datum::kSeaLevel, Datum::kSeaLevel},
                                                {api::Datum::kEllipsoid, Datum::kEllipsoid},
                                                {api::Datum::kGround, Datum::kGround}}));

}  // namespace

void raise(const Error& error) {
  throw api::Error(static_cast<api::ErrorKind>(error.kind), error.message);
}

LatLon in(api::LatLon place) {
  if (!(std::abs(place.lat) <= 90) || !std::isfinite(place.lon)) {
    misuse("{},{} is not a place. The latitude comes first, and is from -90 to 90.", place.lat,
           place.lon);
  }
  return latLon(place.lat, std::abs(place.lon) > 180 ? std::remainder(place.lon, 360) : place.lon);
}

scene::Position in(const api::Position& position) {
  if (!(std::abs(position.height) < kFarthestMetres))
    misuse("{} is not a height. Give metres.", position.height);
  return {in(api::LatLon{position.lat, position.lon}),
          {position.height, static_cast<Datum>(position.datum)}};
}

Ecef in(const api::Ecef& point) {
  const Ecef own(point.x, point.y, point.z);
  if (!(glm::length(own) < kFarthestMetres))
    misuse("{},{},{} is not a point or a direction. Give metres.", point.x, point.y, point.z);
  return own;
}

glm::dvec3 unitOf(const api::Ecef& direction) {
  const glm::dvec3 own = in(direction);
  if (glm::length(own) == 0) misuse("0,0,0 is not a direction. Give one that has a length.");
  return glm::normalize(own);
}

Ray in(const api::Ray& ray) {
  return {in(ray.origin), unitOf(ray.direction)};
}

api::LatLon out(LatLon place) {
  return {place.lat.degrees, place.lon.degrees};
}

api::Ecef out(const Ecef& point) {
  return {point.x, point.y, point.z};
}

api::Position out(const Geodetic& position) {
  return {position.place.lat.degrees, position.place.lon.degrees, position.height.metres,
          api::Datum::kEllipsoid};
}

api::Raster<api::Rgba> out(const Image& image) {
  api::Raster<api::Rgba> copy{image.width, image.height};
  copy.cells.resize(image.pixels.size());
  std::ranges::transform(image.pixels, copy.cells.begin(),
                         [](Rgba pixel) { return std::bit_cast<api::Rgba>(pixel); });
  return copy;
}

}  // namespace tellurion::impl
