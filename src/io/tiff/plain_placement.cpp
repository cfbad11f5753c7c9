#include "io/tiff/plain_placement.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "geo/ellipsoid.h"
#include "geo/map_grids.h"

namespace tellurion {
namespace {

constexpr int kBritishCode = 27700;
constexpr std::uint16_t kPixelIsPoint = 2;
// Farther from its meridian than this, a transverse Mercator has no place for a point.
constexpr double kWidestDegrees = 60;

UtmZone zoneOf(int code) {
  return {code % 100, code < 32700};
}

bool isUtm(int code) {
  return (code / 100 == 326 || code / 100 == 327) && code % 100 >= 1 && code % 100 <= 60;
}

// With the Ordnance Survey's grid of shifts, PROJ is a few metres better than toBritishGrid.
bool projMayHaveOstn() {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing sets the environment.
  const auto variable = [](const char* name) {
    return std::string(std::getenv(name) != nullptr ? std::getenv(name) : "");
  };
  // NOLINTEND(concurrency-mt-unsafe)
  const std::string folders =
      fmt::format("/usr/share/proj:{}/.local/share/proj:{}/proj:{}:{}:{}", variable("HOME"),
                  variable("XDG_DATA_HOME"), variable("PROJ_DATA"), variable("PROJ_LIB"),
                  variable("PROJ_USER_WRITABLE_DIRECTORY"));
  for (std::size_t start = 0, end = 0; start < folders.size(); start = end + 1) {
    end = std::min(folders.find(':', start), folders.size());
    for (const char* name : {"uk_os_OSTN15_NTv2_OSGBtoETRS.tif", "OSTN15_NTv2_OSGBtoETRS.gsb"}) {
      std::error_code ignored;
      if (exists(std::filesystem::path(folders.substr(start, end - start)) / name, ignored))
        return true;
    }
  }
  return false;
}

// The keys that are numbers. Nothing if another one could change what the code means.
std::optional<std::map<int, int>> keysOf(const TiffFile& file) {
  constexpr std::array kNames{1026, 2049, 3073};
  constexpr int kMajorAxis = 2057, kInverseFlattening = 2059;
  const std::vector<std::uint16_t> words = file.shorts(kGeoKeysTag);
  const std::vector<double> numbers = file.doubles(kGeoNumbersTag);
  std::map<int, int> keys;
  for (std::size_t i = 4; i + 4 <= words.size(); i += 4) {
    const int key = words[i];
    const std::size_t value = words[i + 3];
    if (words[i + 1] == 0) {
      keys[key] = words[i + 3];
    } else if (key == kMajorAxis || key == kInverseFlattening) {
      const double usual = key == kMajorAxis ? kWgs84.equatorialRadius : 1 / kWgs84.flattening;
      if (value >= numbers.size() || std::abs(numbers[value] - usual) > 1e-6) return std::nullopt;
    } else if (std::ranges::count(kNames, key) == 0) {
      return std::nullopt;
    }
  }
  for (const auto& unit : {std::pair(2054, 9102), {3076, 9001}}) {  // Degrees and metres.
    if (keys.contains(unit.first) && keys[unit.first] == unit.second) keys.erase(unit.first);
  }
  return keys;
}

}  // namespace

std::optional<PlainPlacement> PlainPlacement::of(const TiffFile& file, glm::ivec2 size) {
  auto keys = keysOf(file);
  const std::vector<double> scale = file.doubles(kPixelScaleTag), tie = file.doubles(kTiePointsTag);
  if (!keys || scale.size() != 3 || tie.size() != 6 || !(scale[0] > 0 && scale[1] > 0))
    return std::nullopt;
  const bool degrees = (*keys)[kModelKey] == kGeographicModel;
  const double corner = (*keys)[kRasterKey] == kPixelIsPoint ? 0.5 : 0;
  PlainPlacement placement;
  const int code = placement.code_ = (*keys)[degrees ? kGeographicKey : kProjectedKey];
  const bool known =
      degrees ? code == kWgs84Code : isUtm(code) || (code == kBritishCode && !projMayHaveOstn());
  if (!known || keys->size() != 3) return std::nullopt;

  const double left = tie[3] - (tie[0] + corner) * scale[0];
  const double top = tie[4] + (tie[1] + corner) * scale[1];
  const double right = left + size.x * scale[0], bottom = top - size.y * scale[1];
  const bool ordinary =
      degrees       ? left > -360 && right < 360 && right - left < 180 && top < 85 && bottom > -85
      : isUtm(code) ? left > -5e5 && right < 15e5 && top < (code < 32700 ? 9e6 : 11e6) &&
                          bottom > (code < 32700 ? -1e6 : 1e6)
                    : isOnBritishGrid({left, bottom}) && isOnBritishGrid({right, top});
  if (!ordinary) return std::nullopt;
  placement.affine_ = {left, scale[0], 0, top, 0, -scale[1]};
  placement.layout_ = {size.x, size.y};
  placement.measure();
  return placement;
}

glm::dvec2 PlainPlacement::cellOf(LatLon place) const {
  GridPoint point{place.lon.degrees, place.lat.degrees};
  if (code_ == kWgs84Code) {
    const double middle = affine_[0] + affine_[1] * layout_.width / 2;
    point.easting -= 360 * std::round((point.easting - middle) / 360);
  } else if (!(std::abs(std::remainder(place.lon.degrees - layout_.bounds.west, 360)) <
               kWidestDegrees)) {
    return glm::dvec2(std::nan(""));
  } else {
    point = code_ == kBritishCode ? toBritishGrid(place) : toUtm(place, zoneOf(code_));
  }
  return {(point.easting - affine_[0]) / affine_[1], (point.northing - affine_[3]) / affine_[5]};
}

LatLon PlainPlacement::placeOf(glm::dvec2 cell) const {
  const GridPoint point{affine_[0] + affine_[1] * cell.x, affine_[3] + affine_[5] * cell.y};
  if (code_ == kWgs84Code) return latLon(point.northing, point.easting);
  return code_ == kBritishCode ? fromBritishGrid(point) : fromUtm(point, zoneOf(code_));
}

void PlainPlacement::measure() {
  const glm::dvec2 size(layout_.width, layout_.height);
  const LatLon middle = placeOf(size / 2.0);
  const auto metresAlong = [&](glm::dvec2 step) {
    return glm::distance(kWgs84.toEcef({middle}),
                         kWgs84.toEcef({placeOf(size / 2.0 + step / 100.0)})) *
           100;
  };
  layout_.cellMetres = (metresAlong({1, 0}) + metresAlong({0, 1})) / 2;
  glm::dvec2 low(0), high(0);
  for (int i = 0; i <= 16; ++i) {
    const double t = i / 16.0;
    for (const glm::dvec2 share : {glm::dvec2(t, 0), {t, 1}, {0, t}, {1, t}}) {
      const LatLon place = placeOf(size * share);
      const glm::dvec2 offset(std::remainder(place.lon.degrees - middle.lon.degrees, 360),
                              place.lat.degrees - middle.lat.degrees);
      low = glm::min(low, offset);
      high = glm::max(high, offset);
    }
  }
  layout_.bounds = Bounds::between(middle.lon.degrees + low.x, middle.lat.degrees + low.y,
                                   middle.lon.degrees + high.x, middle.lat.degrees + high.y);
}

}  // namespace tellurion
