// What the properties of a feature mean, by their keys.
#pragma once

#include <span>

#include "scene/item.h"

namespace tellurion {

enum class Role : std::uint8_t {
  kName,
  kSymbol,
  kLayer,
  kRecipe,
  kColour,
  kMarkerColour,
  kMarkerSize,
  kStroke,
  kStrokeOpacity,
  kStrokeWidth,
  kFill,
  kFillOpacity,
  kRadius,
  kInnerRadius,
  kBearing,
  kSweep,
  kCoverage,
  kSensorHeight,
  kTargetHeight,
  kSpeed,
  kCourse,
  kModel,
  kHeading,
  kPitch,
  kRoll,
  kScale,
  kHeight,
};
inline constexpr std::size_t kRoles = static_cast<std::size_t>(Role::kHeight) + 1;

struct RoleColumn {
  std::size_t index;
  double unit = 1;     // In metres, or metres a second.
  bool stays = false;  // It is an attribute as well, because its key says more than its role.
  Datum datum = Datum::kSeaLevel;
  bool aloft = false;  // It is an altitude, rather than the ground's elevation.
};

// For one list of keys.
struct Roles {
  explicit Roles(std::span<const std::string_view> keysAsGiven);

  // The best first.
  const std::vector<RoleColumn>& of(Role role) const {
    return columns_[static_cast<std::size_t>(role)];
  }

  std::vector<std::string> keys;  // Made to differ.

 private:
  std::array<std::vector<RoleColumn>, kRoles> columns_;
};

}  // namespace tellurion
