// What a drag of the left button does while selecting.
#pragma once

#include "apps/viewer/tools/canvas.h"
#include "scene/handles.h"

namespace tellurion::viewer {

class Drag {
 public:
  virtual ~Drag() = default;
  // Gives figures to show, if it has any.
  virtual std::string moveTo(glm::dvec2 pixel) = 0;
  virtual void finish(bool kept) = 0;
};

// Of the selected items that are not locked. `held` is the place on the ground that the pointer
// carries.
std::unique_ptr<Drag> dragSelection(Canvas& canvas, LatLon held, glm::dvec2 start);

std::unique_ptr<Drag> dragHandle(Canvas& canvas, scene::ItemPtr item,
                                 const scene::ShapeHandle& handle, glm::dvec2 start);

// Selects what is in it.
std::unique_ptr<Drag> dragBox(Canvas& canvas, glm::dvec2 start, bool adds);

}  // namespace tellurion::viewer
