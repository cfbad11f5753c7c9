// The options and the steps that `viewshed` and `coverage` share.
#pragma once

#include "apps/cli/sight_arguments.h"
#include "engine/analysis/viewshed_job.h"

namespace tellurion {

struct BatchArguments {
  // To be called last. The options write to `job` too.
  void declare(Options& options, ViewshedJob& job);
  // Completes the job, and checks the paths of the results that are asked for, the main one first.
  Result<World> open(ViewshedJob& job, std::initializer_list<std::filesystem::path> outputs);

  std::string area;
  SitesArguments sites;
  SightArguments sight;
  GroundArguments ground;
};

}  // namespace tellurion
