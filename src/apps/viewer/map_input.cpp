#include "apps/viewer/map_input.h"

#include <QToolTip>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace tellurion::viewer {
namespace {

constexpr double kZoomPerNotch = 0.7;
constexpr double kWheelUnitsPerNotch = 120;
// A hand that moves less than this many points with the button down has clicked.
constexpr double kTremble = 4.5;
// What a key does when it is pressed and released between two frames.
constexpr Seconds kTap{0.06};

Seconds timeOf(const QInputEvent& event) {
  return Milliseconds(event.timestamp());
}

Gesture gestureOf(const QMouseEvent& event) {
  if (event.modifiers() & Qt::ControlModifier) return Gesture::kLook;
  const bool plain = event.button() == Qt::LeftButton && !(event.modifiers() & Qt::ShiftModifier);
  return plain ? Gesture::kPan : Gesture::kOrbit;
}

Steering steeringOf(const std::set<int>& keys, Qt::KeyboardModifiers modifiers) {
  const auto axis = [&](int less, int more) {
    return static_cast<double>(keys.contains(more)) - static_cast<double>(keys.contains(less));
  };
  Steering steering{.travel = {axis(Qt::Key_A, Qt::Key_D), axis(Qt::Key_S, Qt::Key_W),
                               axis(Qt::Key_PageDown, Qt::Key_PageUp)},
                    .look = {axis(Qt::Key_Q, Qt::Key_E), axis(Qt::Key_F, Qt::Key_R)}};
  const glm::dvec2 arrows(axis(Qt::Key_Left, Qt::Key_Right), axis(Qt::Key_Down, Qt::Key_Up));
  if (modifiers & Qt::ControlModifier) {
    steering.look += arrows;
  } else if (modifiers & Qt::ShiftModifier) {
    steering.orbit = arrows;
  } else {
    steering.travel += glm::dvec3(arrows, 0);
  }
  return steering;
}

}  // namespace

MapInput::MapInput(MapView& map) : map_(map) {
  map.setMouseTracking(true);
  map.setFocusPolicy(Qt::StrongFocus);
  map.installEventFilter(this);
}

void MapInput::setTool(MapTool* tool) {
  cancelDrag();
  tool_ = tool ? tool : &noTool_;
  if (pointer_) showCursor({*pointer_});
}

bool MapInput::eventFilter(QObject* /*watched*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
      press(*static_cast<QMouseEvent*>(event));
      return true;
    case QEvent::MouseMove:
      move(*static_cast<QMouseEvent*>(event));
      return true;
    case QEvent::MouseButtonRelease:
      release(*static_cast<QMouseEvent*>(event));
      return true;
    case QEvent::Wheel: {
      const auto& wheel = *static_cast<QWheelEvent*>(event);
      map_.navigate().zoom(map_.pixelAt(wheel.position()),
                           std::pow(kZoomPerNotch, wheel.angleDelta().y() / kWheelUnitsPerNotch));
      return true;
    }
    case QEvent::NativeGesture: {
      const auto& pinch = *static_cast<QNativeGestureEvent*>(event);
      if (pinch.gestureType() != Qt::ZoomNativeGesture) return false;
      map_.navigate().zoom(map_.pixelAt(pinch.position()), std::exp(-pinch.value()));
      return true;
    }
    case QEvent::ShortcutOverride:
      return toolKey(*static_cast<QKeyEvent*>(event));
    case QEvent::KeyPress:
      return toolKey(*static_cast<QKeyEvent*>(event)) || steer(*static_cast<QKeyEvent*>(event));
    case QEvent::KeyRelease:
      return steer(*static_cast<QKeyEvent*>(event));
    case QEvent::FocusOut:
      cancelDrag();
      // The keys' releases will go elsewhere.
      if (!heldKeys_.empty()) map_.navigate().steer({});
      heldKeys_.clear();
      return false;
    case QEvent::Enter:
      hover(map_.pixelAt(static_cast<QEnterEvent*>(event)->position()));
      return false;
    case QEvent::Leave:
      hover(std::nullopt);
      return false;
    case QEvent::ToolTip: {
      const auto& help = *static_cast<QHelpEvent*>(event);
      const bool onCompass = map_.instruments().onCompass(map_.pixelAt(help.pos()));
      QToolTip::showText(help.globalPos(), onCompass ? "Click for north up (N)" : "", &map_);
      return true;
    }
    default:
      return false;
  }
}

void MapInput::press(const QMouseEvent& event) {
  const Pointer pointer{map_.pixelAt(event.position()), event.modifiers()};
  const bool left = event.button() == Qt::LeftButton;
  const bool sameTool = std::exchange(lastPressed_, tool_) == tool_;
  cancelDrag();
  press_.reset();
  if (left && map_.instruments().onCompass(pointer.pixel)) {
    map_.navigate().faceNorth();
  } else if (left && event.type() == QEvent::MouseButtonDblClick) {
    // The first click may have finished a drawing, and with it the tool.
    if (sameTool && !tool_->doubleClick(pointer)) map_.navigate().flyToward(pointer.pixel);
  } else if (left && tool_->grab(pointer)) {
    press_ = {event.button(), pointer, Press::Owner::kTool};
  } else {
    press_ = {event.button(), pointer, Press::Owner::kCamera};
    map_.navigate().press(gestureOf(event), pointer.pixel, timeOf(event));
  }
}

void MapInput::move(const QMouseEvent& event) {
  const Pointer pointer{map_.pixelAt(event.position()), event.modifiers()};
  if (press_) {
    press_->moved |=
        glm::distance(pointer.pixel, press_->start.pixel) > kTremble * map_.devicePixelRatio();
  }
  if (toolIsDragging()) {
    tool_->drag(pointer);
  } else if (!press_) {
    showCursor(pointer);
  } else if (press_->moved && map_.navigator().dragging()) {
    map_.navigate().drag(pointer.pixel, timeOf(event));
    map_.setCursor(Qt::ClosedHandCursor);
  }
  hover(pointer.pixel);
}

void MapInput::release(const QMouseEvent& event) {
  if (!press_ || event.button() != press_->button) return;
  const bool dropped = toolIsDragging();
  const Press ended = *std::exchange(press_, std::nullopt);
  if (map_.navigator().dragging()) map_.navigate().release(timeOf(event));
  if (dropped) tool_->drop(true);
  if (!ended.moved && ended.owner != Press::Owner::kNobody) {
    if (ended.button == Qt::LeftButton) tool_->click(ended.start);
    if (ended.button == Qt::LeftButton) onClick(ended.start.pixel);
    if (ended.button == Qt::RightButton) onMenu(ended.start.pixel);
  }
  showCursor({map_.pixelAt(event.position()), event.modifiers()});
}

void MapInput::hover(std::optional<glm::dvec2> pixel) {
  pointer_ = pixel;
  onHover(pixel);
}

bool MapInput::toolIsDragging() const {
  return press_ && press_->owner == Press::Owner::kTool && press_->moved;
}

void MapInput::cancelDrag() {
  if (!press_ || press_->owner != Press::Owner::kTool) return;
  press_->owner = Press::Owner::kNobody;
  if (press_->moved) tool_->drop(false);
}

void MapInput::showCursor(const Pointer& pointer) {
  map_.setCursor(map_.instruments().onCompass(pointer.pixel) ? Qt::PointingHandCursor
                                                             : tool_->hover(pointer));
}

bool MapInput::toolKey(QKeyEvent& event) {
  // No shortcut may change the plan beneath a drag.
  const bool held = press_ && press_->owner == Press::Owner::kTool;
  if (!held && !tool_->wants(event)) return false;
  event.accept();
  if (event.type() == QEvent::ShortcutOverride) return true;
  if (!held) {
    tool_->key(event);
  } else if (event.key() == Qt::Key_Escape) {
    cancelDrag();
  }
  return !held;
}

bool MapInput::steer(const QKeyEvent& event) {
  // A letter with Ctrl is a shortcut, even while its action is disabled.
  const bool shortcut = event.type() == QEvent::KeyPress && event.key() <= Qt::Key_Z &&
                        event.modifiers() & Qt::ControlModifier;
  const bool steers = !shortcut && steeringOf({event.key()}, {}) != Steering{};
  const bool modifier = event.key() == Qt::Key_Shift || event.key() == Qt::Key_Control;
  if (event.isAutoRepeat() || !(steers || (modifier && !heldKeys_.empty()))) return steers;

  Navigator& navigator = map_.navigate();
  if (steers && event.type() == QEvent::KeyPress) {
    heldKeys_.insert(event.key());
    frameAtKeyPress_ = map_.framesDrawn();
  } else if (heldKeys_.erase(event.key()) > 0 && frameAtKeyPress_ == map_.framesDrawn()) {
    navigator.advance(kTap);
  }
  navigator.steer(steeringOf(heldKeys_, event.modifiers()));
  return true;
}

}  // namespace tellurion::viewer
