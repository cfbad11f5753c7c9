#include "engine/body_crs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.h"

namespace tellurion {
namespace {

constexpr std::string_view kDegrees = R"(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433])";
constexpr std::string_view kMetres =
    R"(PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["metre",1])";

// In lower case, with a space around each, whatever stood between them.
std::string wordsOf(std::string_view text) {
  std::string words = fmt::format(" {} ", lowerCase(text));
  std::ranges::replace_if(
      words, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, ' ');
  return words;
}

std::string geographicCrsOf(std::string name, const Ellipsoid& figure) {
  std::erase(name, '"');
  return fmt::format(
      R"(GEOGCS["{0}",DATUM["D_{0}",SPHEROID["{0}",{1},{2}]],PRIMEM["Reference_Meridian",0],)"
      R"(UNIT["degree",0.0174532925199433]])",
      name, figure.equatorialRadius, figure.flattening > 0 ? 1 / figure.flattening : 0);
}

}  // namespace

std::string geographicCrsOf(const Body& body) {
  return body.isEarth()
             ? fmt::format(R"(GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,)"
                           R"(298.257223563]],{},AUTHORITY["EPSG","4326"]])",
                           kDegrees)
             : geographicCrsOf(body.name, body.ellipsoid);
}

std::string mercatorCrsOf(const Body& body) {
  if (body.isEarth()) return "EPSG:3857";
  return fmt::format(R"(PROJCS["Mercator",{},PROJECTION["Mercator_1SP"],)"
                     R"(PARAMETER["central_meridian",0],PARAMETER["scale_factor",1],{}])",
                     geographicCrsOf(body.name, {body.ellipsoid.equatorialRadius, 0}), kMetres);
}

std::string orthographicCrsOf(const Body& body, LatLon middle) {
  return fmt::format(R"(PROJCS["Orthographic",{},PROJECTION["Orthographic"],)"
                     R"(PARAMETER["latitude_of_origin",{:.12f}],)"
                     R"(PARAMETER["central_meridian",{:.12f}],{}])",
                     geographicCrsOf(body), middle.lat.degrees, middle.lon.degrees, kMetres);
}

const astro::CelestialBody* bodyOfCrs(const astro::SolarSystem& system, std::string_view names,
                                      const Ellipsoid& figure) {
  // A small moon is no ellipsoid, and its maps' spheres differ widely.
  constexpr double kMissWithName = 0.3, kMissWithout = 0.01;
  const std::string words = wordsOf(names);
  const astro::CelestialBody* best = nullptr;
  std::pair rank(true, HUGE_VAL);
  for (const astro::CelestialBody& body : system.bodies()) {
    // A map's sphere may have any radius that the ellipsoid has somewhere.
    const double radius = figure.equatorialRadius;
    const double miss = std::abs(
        std::clamp(radius, body.ellipsoid.polarRadius(), body.ellipsoid.equatorialRadius) / radius -
        1);
    const bool named = words.find(wordsOf(body.name)) != std::string::npos;
    if (miss > (named ? kMissWithName : kMissWithout) || std::pair(!named, miss) >= rank) continue;
    rank = {!named, miss};
    best = &body;
  }
  return best;
}

}  // namespace tellurion
