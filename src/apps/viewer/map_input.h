#pragma once

#include <QMouseEvent>

#include <set>

#include "apps/viewer/map_view.h"

namespace tellurion::viewer {

// Binds the mouse, touchpad and keyboard to a map's navigator.
class MapInput : public QObject {
 public:
  explicit MapInput(MapView& map);

  // The pixel under the pointer, or nothing when it has left the map.
  std::function<void(std::optional<glm::dvec2>)> onHover = [](auto) {};

 private:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void press(const QMouseEvent& event);
  void move(const QMouseEvent& event);
  void release(const QMouseEvent& event);
  bool key(const QKeyEvent& event);
  void showCursor(glm::dvec2 pixel);

  MapView& map_;
  Qt::MouseButton dragButton_ = Qt::NoButton;
  std::set<int> heldKeys_;
  int frameAtKeyPress_ = 0;
};

}  // namespace tellurion::viewer
