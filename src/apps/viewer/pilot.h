#pragma once

#include "apps/viewer/map_view.h"
#include "apps/viewer/workspace.h"

namespace tellurion::viewer {

// Flies the map's camera to things. Finding a camera reads heights, so a worker does it, once the
// maps are open.
class Pilot {
 public:
  Pilot(MapView& map, Workspace& workspace) : map_(map), workspace_(workspace) {}

  // By default on the plan's body, as all that follows.
  void goTo(LatLon place, double rangeMetres, const std::string& body = {});
  void frame(const Bounds& bounds);
  // The items that it shows, or else its hidden ones, or else its maps, on whichever body they lie,
  // or else the bodies that they add.
  void frame(scene::Scene part, scene::Time time);
  // An entity where it is at `time`, and anything else whole. A satellite is then followed.
  void visit(const scene::Scene& scene, const scene::Item& item, scene::Time time);
  void visitBody(const std::string& name);
  std::function<void(const std::string&)> onBody = [](const std::string&) {};

  bool idle() const { return resolving_ == 0; }

  std::function<void(const Error&)> onFailure = [](const Error&) {};

 private:
  void followSatellite(const scene::Item& satellite);
  // `resolve` is given the world on `body`, by default the plan's. It may name another.
  void flyWhenResolved(std::function<Result<Camera>(const World&)> resolve, std::string body = {});

  MapView& map_;
  Workspace& workspace_;
  int resolving_ = 0;
  Worker worker_;
};

}  // namespace tellurion::viewer
