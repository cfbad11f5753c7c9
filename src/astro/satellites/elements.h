// What a catalogue says of a satellite.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "astro/time_scales.h"
#include "base/result.h"
#include "geo/coordinates.h"

namespace tellurion::astro {

inline constexpr std::uint32_t kLargestCatalogueNumber = 999'999'999;

// Mean elements in TEME, as they are fitted for SGP4. They mean nothing to any other theory.
struct Elements {
  std::uint32_t number = 0;  // In the catalogue.
  Utc epoch;
  double revolutionsPerDay = 15;
  double eccentricity = 0;
  Degrees inclination, node, perigee, meanAnomaly;
  double drag = 0;  // B*, for each Earth radius.

  std::chrono::duration<double> period() const { return std::chrono::days(1) / revolutionsPerDay; }
  // Above the equator's radius, and good to some kilometres.
  double perigeeMetres() const;
  double apogeeMetres() const;

  bool operator==(const Elements&) const = default;
};

struct Satellite {
  std::string name;        // Its number, if the file gives none.
  std::string designator;  // "1998-067A", or empty.
  Elements elements;

  bool operator==(const Satellite&) const = default;
};

// Why they are not those of an orbit, as a clause. Null if they are.
const char* faultOf(const Elements& elements);

// Up to nine digits, or Alpha-5, in which A0001 is 100001.
std::optional<std::uint32_t> catalogueNumberIn(std::string_view text);

// "ISS (ZARYA) (25544)".
std::string mention(const Satellite& satellite);

// The indices of the satellites that `wanted` names, by the first of these that fits any: number,
// whole name or designator, the name before or in its brackets, a part of the name. Case is
// ignored.
std::vector<std::size_t> satellitesCalled(std::span<const Satellite> satellites,
                                          std::string_view wanted);

// Those that any of these name, in their own order. It fails for one that names none.
[[nodiscard]] Result<std::vector<std::size_t>> satellitesCalled(
    std::span<const Satellite> satellites, std::span<const std::string> wanted);

// Of several sets for one satellite, keeps that whose epoch is nearest to `time`, in the place of
// the first. Returns how many it dropped.
std::size_t keepNearest(std::vector<Satellite>& satellites, Utc time);

// The one satellite that is called so. Of several sets for it, that whose epoch is nearest to
// `time`. `file` is for errors.
[[nodiscard]] Result<Satellite> findSatellite(std::span<const Satellite> satellites,
                                              std::string_view wanted, Utc time,
                                              std::string_view file);

}  // namespace tellurion::astro
