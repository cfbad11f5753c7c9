#pragma once

#include "analysis/routes/route.h"
#include "apps/cli/sight_arguments.h"

namespace tellurion {

// One route: through positions, or from a file or a scene among the inputs.
class RouteArguments {
 public:
  void declare(Options& options);
  // First takes the files of routes out of the inputs. They become the world's documents.
  Result<World> open(GroundArguments& ground);
  Result<Route> route(const GroundArguments& ground, PositionFinder& finder) const;

 private:
  Result<Route> namedAmong(std::vector<Route> routes) const;

  std::optional<StatedPosition> from_, to_;
  std::vector<StatedPosition> via_;
  std::vector<std::string> files_;
  std::string name_;
};

// Adds the files, and those that are read with them, to what must not be overwritten.
void addDocuments(World& world, std::span<const std::string> files);

}  // namespace tellurion
