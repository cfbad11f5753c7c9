#pragma once

#include <QMouseEvent>

#include "apps/viewer/area_outline.h"
#include "apps/viewer/map_view.h"

namespace tellurion::viewer {

// A box that the user draws on the map, and adjusts by its handles. It takes the mouse only for
// that, and only while it is shown.
class AreaBox : public QObject {
 public:
  // The map owns it.
  explicit AreaBox(MapView& map);

  const std::optional<Bounds>& area() const { return area_; }
  const AreaOutline& outline() const { return outline_; }
  bool armed() const { return armed_; }
  bool dragging() const { return drag_.has_value(); }

  void setArea(std::optional<Bounds> area);
  void setShown(bool shown);
  // While it is armed, the next drag draws a new box.
  void setArmed(bool armed);

  // Of any of the above.
  Task onChange = [] {};

 private:
  struct Drag {
    int handle;
    glm::dvec2 low, high;  // Longitudes and latitudes, which may cross over.
    glm::dvec2 pointer;    // Its longitude runs on without wrapping.
    std::optional<Bounds> before;
  };

  bool eventFilter(QObject* watched, QEvent* event) override;
  bool press(glm::dvec2 pixel);
  bool move(glm::dvec2 pixel);
  void finish(bool keep);
  std::optional<int> handleAt(glm::dvec2 pixel) const;
  std::optional<glm::dvec2> degreesAt(glm::dvec2 pixel) const;
  Overlay overlay();
  void changed();

  MapView& map_;
  std::optional<Bounds> area_;
  bool shown_ = false, armed_ = false;
  std::optional<Drag> drag_;
  AreaOutline outline_;
  Overlay overlay_;  // Of that outline.
};

}  // namespace tellurion::viewer
