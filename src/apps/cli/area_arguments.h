#pragma once

#include <optional>

#include "apps/cli/options.h"
#include "geo/bounds.h"

namespace tellurion {

// --bounds, or --at with --radius.
class AreaArguments {
 public:
  void declare(Options& options);

  // Nothing if none of them was given.
  Result<std::optional<Bounds>> area() const;

 private:
  std::optional<Bounds> bounds_;
  std::optional<LatLon> centre_;
  std::optional<double> radius_;
};

}  // namespace tellurion
