#include "apps/viewer/map_input.h"

#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace tellurion::viewer {
namespace {

constexpr double kZoomPerNotch = 0.7;
constexpr double kWheelUnitsPerNotch = 120;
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
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
      return key(*static_cast<QKeyEvent*>(event));
    case QEvent::FocusOut:
      // The keys' releases will go elsewhere.
      if (!heldKeys_.empty()) map_.navigate().steer({});
      heldKeys_.clear();
      return false;
    case QEvent::Enter:
      onHover(map_.pixelAt(static_cast<QEnterEvent*>(event)->position()));
      return false;
    case QEvent::Leave:
      onHover(std::nullopt);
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
  const glm::dvec2 pixel = map_.pixelAt(event.position());
  const bool left = event.button() == Qt::LeftButton;
  if (left && map_.instruments().onCompass(pixel)) {
    map_.navigate().faceNorth();
  } else if (left && event.type() == QEvent::MouseButtonDblClick) {
    map_.navigate().flyToward(pixel);
  } else {
    dragButton_ = event.button();
    map_.navigate().press(gestureOf(event), pixel, timeOf(event));
  }
  showCursor(pixel);
}

void MapInput::move(const QMouseEvent& event) {
  const glm::dvec2 pixel = map_.pixelAt(event.position());
  if (map_.navigator().dragging()) map_.navigate().drag(pixel, timeOf(event));
  showCursor(pixel);
  onHover(pixel);
}

void MapInput::release(const QMouseEvent& event) {
  if (event.button() != dragButton_) return;
  dragButton_ = Qt::NoButton;
  map_.navigate().release(timeOf(event));
  showCursor(map_.pixelAt(event.position()));
}

void MapInput::showCursor(glm::dvec2 pixel) {
  map_.setCursor(map_.navigator().dragging()           ? Qt::ClosedHandCursor
                 : map_.instruments().onCompass(pixel) ? Qt::PointingHandCursor
                                                       : Qt::ArrowCursor);
}

bool MapInput::key(const QKeyEvent& event) {
  const bool steers = steeringOf({event.key()}, {}) != Steering{};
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
