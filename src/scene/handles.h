// Reshaping and moving items by hand.
#pragma once

#include <glm/mat3x3.hpp>

#include "scene/scene.h"

namespace tellurion::scene {

struct ShapeHandle {
  enum class Kind : std::uint8_t {
    kRadius,
    kInnerRadius,
    kBearing,   // Only a sector has one.
    kSweep,     // One on each edge of a sector. That of a whole ring opens it.
    kVertex,    // Also a corner of a sector grid or of a ground image.
    kMidpoint,  // Dragging it inserts a vertex.
    kWidth,     // Of a corridor or an arrow.
  };
  Kind kind = Kind::kVertex;
  Position position;
  // A figure's points are path 0, and the rest follow as in forEachPath. A midpoint's `index` is
  // the one that its vertex will have.
  std::size_t path = 0, index = 0;
};

// An entity and a text have none: they are moved whole. Midpoints come last.
std::vector<ShapeHandle> handlesOf(const Scene& scene, const Item& item, Time time);

// Throughout a drag, pass the item and the handle as they were when it began.
Item withHandleAt(const Scene& scene, Item item, const ShapeHandle& handle, LatLon place,
                  Time time);

// A part that is left with too few vertices goes too. Nothing if it is the last part, or if the
// handle is not a vertex that can be removed.
std::optional<Item> withoutVertex(Item item, const ShapeHandle& handle);

// Carries things over the globe as one rigid piece, so that what was at `from` is at `to`, with
// north still north there. Heights are kept.
class Translation {
 public:
  Translation(LatLon from, LatLon to, const Ellipsoid& on = kWgs84);

  LatLon operator()(LatLon place) const;
  // Its position, shape and track. A ring that follows something stays with that.
  void operator()(Item& item) const;

 private:
  Ellipsoid on_;
  LatLon from_, to_;
  Ecef origin_, target_;
  glm::dmat3 rotation_;
};

}  // namespace tellurion::scene
