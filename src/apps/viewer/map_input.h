#pragma once

#include <QMouseEvent>

#include <set>

#include "apps/viewer/map_view.h"

namespace tellurion::viewer {

struct Pointer {
  glm::dvec2 pixel{};
  Qt::KeyboardModifiers modifiers;
};

// What the left button and some keys do, ahead of moving the camera.
class MapTool {
 public:
  virtual ~MapTool() = default;

  // The button has gone down. True takes the drag, if one follows, from the camera.
  virtual bool grab(const Pointer& /*pointer*/) { return false; }
  virtual void drag(const Pointer& /*pointer*/) {}
  // `kept` is false after Esc.
  virtual void drop(bool /*kept*/) {}
  // The button has come up where it went down, or nearly.
  virtual void click(const Pointer& /*pointer*/) {}
  // It follows a click. False flies there.
  virtual bool doubleClick(const Pointer& /*pointer*/) { return false; }
  virtual QCursor hover(const Pointer& /*pointer*/) { return Qt::ArrowCursor; }

  // Whether key() is to have it, in place of any shortcut.
  virtual bool wants(const QKeyEvent& /*key*/) const { return false; }
  virtual void key(const QKeyEvent& /*key*/) {}
};

// Binds the mouse, touchpad and keyboard to a map's navigator, and to a tool.
class MapInput : public QObject {
 public:
  explicit MapInput(MapView& map);

  // Null for none. A drag that the last one had is cancelled.
  void setTool(MapTool* tool);

  // The pixel under the pointer, or nothing when it has left the map.
  const std::optional<glm::dvec2>& pointer() const { return pointer_; }
  std::function<void(std::optional<glm::dvec2>)> onHover = [](auto) {};

  // A click of the left button, after the tool has had it.
  std::function<void(glm::dvec2)> onClick = [](glm::dvec2) {};
  // A click of the right button.
  std::function<void(glm::dvec2)> onMenu = [](glm::dvec2) {};

 private:
  struct Press {
    enum class Owner : std::uint8_t { kCamera, kTool, kNobody };
    Qt::MouseButton button;
    Pointer start;
    Owner owner;
    bool moved = false;
  };

  bool eventFilter(QObject* watched, QEvent* event) override;
  void press(const QMouseEvent& event);
  void move(const QMouseEvent& event);
  void release(const QMouseEvent& event);
  void hover(std::optional<glm::dvec2> pixel);
  bool toolIsDragging() const;
  void cancelDrag();
  bool toolKey(QKeyEvent& event);
  bool steer(const QKeyEvent& event);
  void showCursor(const Pointer& pointer);

  MapView& map_;
  MapTool noTool_;
  MapTool* tool_ = &noTool_;
  MapTool* lastPressed_ = nullptr;
  std::optional<Press> press_;
  std::optional<glm::dvec2> pointer_;
  std::set<int> heldKeys_;
  int frameAtKeyPress_ = 0;
};

}  // namespace tellurion::viewer
