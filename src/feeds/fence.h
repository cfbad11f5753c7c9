// The volume of an area, a corridor or a ring that raises alerts.
#pragma once

#include <functional>

#include "geo/bounds.h"
#include "geo/geoid.h"
#include "scene/item.h"

namespace tellurion::feeds {

// Puts heights of every datum on one.
struct Levels {
  double aboveEllipsoid(const scene::Position& position) const;

  Geoid geoid;
  // Where it is empty, the ground is taken to be at sea level.
  std::function<MslHeight(LatLon)> ground;
};

class Fence {
 public:
  // Nothing unless its attribute `alert` is entry, exit or both, and it encloses something.
  static std::optional<Fence> of(const scene::ItemPtr& item);

  // Around all that holds() can accept.
  Bounds bounds() const;
  // What was inside has left only once it is past the margin, so that jitter raises no alerts.
  bool holds(const scene::Position& position, bool wasInside, const Levels& levels) const;
  // Where the straight way between two positions first lies inside, to within a few metres.
  std::optional<scene::Position> firstOn(const scene::Position& from, const scene::Position& to,
                                         const Levels& levels) const;

  scene::ItemPtr item;
  bool onEntry = false, onExit = false;
  scene::Position centre;  // Of a ring. The caller keeps it current.

 private:
  bool ringHolds(const scene::Ring& ring, const scene::Position& position, double slack,
                 const Levels& levels) const;
  bool figureHolds(LatLon place, double slack) const;

  scene::Figure figure_;  // Of a drawing, and the bounds of that.
  Bounds box_;
  double margin_ = 0;
  std::optional<StatedHeight> floor_, ceiling_;
};

}  // namespace tellurion::feeds
