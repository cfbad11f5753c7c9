#pragma once

#include <optional>
#include <span>

#include "apps/cli/options.h"
#include "engine/stated_position.h"
#include "geo/bounds.h"

namespace tellurion {

struct World;

// --bounds, or --at with --radius.
class AreaArguments {
 public:
  void declare(Options& options);

  // Nothing if none of them was given. `inputs` help to tell which place a name means.
  Result<std::optional<Bounds>> area(std::span<const std::string> inputs = {}) const;

  // The same on the body of a world that is open.
  Result<std::optional<Bounds>> areaOn(const World& world) const;

 private:
  std::optional<Bounds> bounds_;
  std::optional<StatedPosition> centre_;
  std::optional<double> radius_;
};

}  // namespace tellurion
