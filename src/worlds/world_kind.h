#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "astro/celestial_body.h"

namespace tellurion::worlds {

enum class WorldKind : std::uint8_t { kTemperate, kOcean, kDesert, kIce, kBarren, kVolcanic, kGas };

inline constexpr std::array<std::string_view, 7> kKindNames{
    "temperate", "ocean", "desert", "ice", "barren", "volcanic", "gas"};

constexpr std::string_view nameOf(WorldKind kind) {
  return kKindNames[static_cast<std::size_t>(kind)];
}

constexpr std::optional<WorldKind> kindNamed(std::string_view name) {
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    if (kKindNames[i] == name) return static_cast<WorldKind>(i);
  }
  return std::nullopt;
}

// The one that it states, or else one that suits its air and brightness.
inline WorldKind kindOf(const astro::CelestialBody& body) {
  if (!body.solid) return WorldKind::kGas;
  if (const auto stated = kindNamed(body.terrain)) return *stated;
  if (body.atmosphere) return WorldKind::kTemperate;
  return body.geometricAlbedo > 0.4 ? WorldKind::kIce : WorldKind::kBarren;
}

}  // namespace tellurion::worlds
