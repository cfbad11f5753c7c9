// Where a body or a satellite is, and how it looks.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "astro/sighting.h"
#include "engine/world.h"

namespace tellurion {

struct EphemerisRequest {
  std::string target;
  // By default the world's body, or that one's parent if it is the target and there is no site.
  std::string centre;
  astro::Utc time;
  std::optional<LatLon> site;  // On the world's body.
  StatedHeight height{2, Datum::kGround};
  std::filesystem::path elements;  // If given, the target is one of its satellites.
};

struct Ephemeris {
  std::string target, centre;
  std::vector<std::string> sources;  // The theories and files that place it.
  astro::State<astro::Icrf> state;   // Geometric, from the centre.

  // The rest is as seen from the site, or else from the centre.
  std::optional<Geodetic> site;
  astro::Pole direction;  // Astrometric.
  std::optional<astro::HorizonAngles> horizon;
  double rangeMetres = 0;        // That its light has come.
  std::optional<Degrees> phase;  // Not of a star.
  std::optional<Degrees> diameter;
  std::optional<double> magnitude;
  std::optional<double> elementsAgeDays;
};

// `warn` hears of old elements, and of a kernel that does not cover the time.
[[nodiscard]] Result<Ephemeris> ephemerisOf(const World& world, const EphemerisRequest& request,
                                            const WarningSink& warn);

}  // namespace tellurion
