// The options that `los` and `link` share.
#pragma once

#include "apps/cli/sight_arguments.h"
#include "engine/analysis/los_job.h"

namespace tellurion {

struct LineArguments {
  void declare(Options& options);  // All but the ground's.
  // It checks the chart's path too.
  Result<LosRequest> request(const World& world) const;

  StatedPosition from, to;
  bool snapTarget = false;
  std::filesystem::path chart;
  SightArguments sight;
  GroundArguments ground;
};

}  // namespace tellurion
