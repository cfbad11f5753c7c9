#include "apps/cli/area_arguments.h"

#include "apps/cli/option_values.h"
#include "apps/cli/report.h"
#include "engine/area.h"
#include "engine/world.h"

namespace tellurion {

void AreaArguments::declare(Options& options) {
  options.value("--bounds", "W,S,E,N", bounds_, parseBounds, "The area, in degrees");
  options.value("--at", "POS", centre_, parseStatedPosition, "The area's centre, with --radius");
  options.value("--radius", "LENGTH", radius_, parseRange,
                "The area is the box around this circle, such as 25km");
}

Result<std::optional<Bounds>> AreaArguments::area(std::span<const std::string> inputs) const {
  // Inputs that cannot be opened are left for the command to report.
  const bool named = centre_ && std::holds_alternative<std::string>(*centre_);
  return areaOn(named ? openWorld(inputs, {.builtInEarth = false}, {}).value_or(World()) : World());
}

Result<std::optional<Bounds>> AreaArguments::areaOn(const World& world) const {
  if (centre_.has_value() != radius_.has_value() || (bounds_ && centre_)) {
    return fail(ErrorKind::kUsage, "Give the area as --bounds, or as --at with --radius.");
  }
  if (!centre_) return bounds_;
  const auto centre = PositionFinder(&world, reportWarning).find(*centre_);
  if (!centre) return failure(centre);
  return areaAround(centre->place.position, *radius_, world.body.ellipsoid);
}

}  // namespace tellurion
