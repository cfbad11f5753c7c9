#pragma once

#include "apps/viewer/tools/canvas.h"
#include "scene/handles.h"

namespace tellurion::viewer {

// The handles of the one selected shape, as far as the screen has room for them.
class Grips {
 public:
  explicit Grips(const Canvas& canvas) : canvas_(canvas) {}

  // Follows the plan.
  void update();
  // Follows the view. False if it is as it was.
  bool layOut();

  // Null unless one item is selected that can be reshaped.
  const scene::ItemPtr& item() const { return item_; }
  bool crowded() const { return crowded_; }
  std::optional<scene::ShapeHandle> at(glm::dvec2 pixel) const;
  std::vector<Handle> drawn(const std::optional<scene::ShapeHandle>& active) const;

 private:
  struct Shown {
    scene::ShapeHandle handle;
    glm::dvec2 pixel;
  };

  const Canvas& canvas_;
  scene::ItemPtr item_;
  std::vector<scene::ShapeHandle> all_;
  std::vector<Shown> shown_;
  std::shared_ptr<const Surface> laidOutOn_;
  bool crowded_ = false;
};

// With the handle at `place`, and what that sets rounded off.
scene::Item reshaped(const Canvas& canvas, const scene::Item& item,
                     const scene::ShapeHandle& handle, LatLon place);

// What a handle has set: "Range 1250 m".
std::string figuresOf(const Canvas& canvas, const scene::Item& item, scene::ShapeHandle::Kind kind);

}  // namespace tellurion::viewer
