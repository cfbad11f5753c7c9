#include "apps/cli/area_arguments.h"

#include "apps/cli/option_values.h"
#include "engine/area.h"
#include "engine/positions.h"

namespace tellurion {

void AreaArguments::declare(Options& options) {
  options.value("--bounds", "W,S,E,N", bounds_, parseBounds, "The area, in degrees");
  options.value("--at", "POS", centre_, parsePosition, "The area's centre, with --radius");
  options.value("--radius", "LENGTH", radius_, parseRange,
                "The area is the box around this circle, such as 25km");
}

Result<std::optional<Bounds>> AreaArguments::area() const {
  if (centre_.has_value() != radius_.has_value() || (bounds_ && centre_)) {
    return fail(ErrorKind::kUsage, "Give the area as --bounds, or as --at with --radius.");
  }
  return centre_ ? areaAround(*centre_, *radius_) : bounds_;
}

}  // namespace tellurion
