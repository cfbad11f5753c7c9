// The equipment at the two ends of a radio path.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/result.h"

namespace tellurion {

// The range for which ITU-R P.1812 and P.452 use the method.
inline constexpr double kLeastMegahertz = 30, kMostMegahertz = 50e3;

enum class Polarisation : std::uint8_t { kVertical, kHorizontal };

struct Radio {
  double megahertz = 0;
  double powerDbm = 0;
  double transmitGainDbi = 0, receiveGainDbi = 0;
  double lossDb = 0;  // In cables, bodies and the like, at both ends together.
  double sensitivityDbm = 0;
  double clutterMetres = 0;  // Of the trees or buildings that stand on all land.
  Polarisation polarisation = Polarisation::kVertical;

  // What would be received if the path lost nothing.
  double losslessDbm() const { return powerDbm + transmitGainDbi + receiveGainDbi - lossDb; }
  double wavelengthMetres() const { return 299.792458 / megahertz; }
  // The first zone's radius, at these distances from the antennas.
  double fresnelMetres(double before, double after) const {
    return before > 0 && after > 0
               ? std::sqrt(wavelengthMetres() * before * after / (before + after))
               : 0;
  }
  bool operator==(const Radio&) const = default;
};

struct RadioPreset {
  std::string_view name, title;  // "2m", "2 m handheld".
  Radio radio;
};
std::span<const RadioPreset> radioPresets();

// Whatever its case, spaces and hyphens. The error lists the names.
[[nodiscard]] Result<Radio> radioPreset(std::string_view name);

// Fails with kUsage for what the model cannot take.
[[nodiscard]] Result<> checkRadio(const Radio& radio);

}  // namespace tellurion
