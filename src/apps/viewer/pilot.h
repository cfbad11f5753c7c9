#pragma once

#include "apps/viewer/map_view.h"
#include "apps/viewer/workspace.h"

namespace tellurion::viewer {

// Flies the map's camera to things. Finding a camera reads heights, so a worker does it, once the
// maps are open.
class Pilot {
 public:
  Pilot(MapView& map, Workspace& workspace) : map_(map), workspace_(workspace) {}

  void goTo(LatLon place, double rangeMetres);
  void frame(const Bounds& bounds);
  // The items that it shows, or else its hidden ones, or else its maps.
  void frame(scene::Scene part, scene::Time time);
  // An entity where it is at `time`, and anything else whole.
  void visit(const scene::Scene& scene, const scene::Item& item, scene::Time time);

  bool idle() const { return resolving_ == 0; }

  std::function<void(const Error&)> onFailure = [](const Error&) {};

 private:
  using BoundsFinder = std::function<Result<Bounds>(const World&)>;
  void frameFound(const BoundsFinder& find);
  void flyWhenResolved(std::function<Result<Camera>(const World&)> resolve);

  MapView& map_;
  Workspace& workspace_;
  int resolving_ = 0;
  Worker worker_;
};

}  // namespace tellurion::viewer
