#include "apps/viewer/area_box.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "engine/area.h"

namespace tellurion::viewer {
namespace {

constexpr double kReach = 11;  // Of a handle, in points.
constexpr int kNorthEastHandle = 8;

}  // namespace

AreaBox::AreaBox(MapView& map) : QObject(&map), map_(map) {
  map.installEventFilter(this);
  map.annotation = [this] { return overlay(); };
}

void AreaBox::setArea(std::optional<Bounds> area) {
  area_ = area;
  armed_ = false;
  changed();
}

void AreaBox::setShown(bool shown) {
  shown_ = shown;
  map_.restyle();
}

void AreaBox::setArmed(bool armed) {
  armed_ = armed;
  changed();
}

void AreaBox::changed() {
  map_.restyle();
  onChange();
}

bool AreaBox::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (!shown_) return false;
  const auto mouse = [&] { return static_cast<const QMouseEvent*>(event); };
  const auto pixel = [&] { return map_.pixelAt(mouse()->position()); };
  switch (event->type()) {
    case QEvent::MouseButtonPress:
      return drag_ ||
             (mouse()->button() == Qt::LeftButton && !mouse()->modifiers() && press(pixel()));
    case QEvent::MouseMove:
      return move(pixel());
    case QEvent::MouseButtonRelease: {
      if (!drag_ || mouse()->button() != Qt::LeftButton) return false;
      // A click draws nothing.
      const glm::dvec2 sides = area_ ? sidesInMetres(*area_) : glm::dvec2(0);
      finish(std::min(sides.x, sides.y) >= 1);
      return true;
    }
    case QEvent::KeyPress:
      if (static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape) return false;
      drag_ ? finish(false) : setArmed(false);
      return true;
    default:
      return false;
  }
}

bool AreaBox::press(glm::dvec2 pixel) {
  const auto at = degreesAt(pixel);
  if (!at || map_.instruments().onCompass(pixel)) return false;
  if (armed_) {
    drag_ = {kNorthEastHandle, *at, *at, *at, area_};
  } else if (const auto handle = handleAt(pixel)) {
    drag_ = {*handle, {area_->west, area_->south}, {area_->east, area_->north}, *at, area_};
  }
  return dragging();
}

bool AreaBox::move(glm::dvec2 pixel) {
  if (!drag_) {
    const auto handle = handleAt(pixel);
    if (map_.navigator().dragging() || (!armed_ && !handle)) return false;
    map_.setCursor(armed_ || handle != kCentreHandle ? Qt::CrossCursor : Qt::SizeAllCursor);
    return true;
  }
  const auto at = degreesAt(pixel);
  if (!at) return true;
  const glm::dvec2 step(std::remainder(at->x - drag_->pointer.x, 360), at->y - drag_->pointer.y);
  drag_->pointer += step;
  const glm::ivec2 side(drag_->handle % 3, drag_->handle / 3);
  for (int axis = 0; axis < 2; ++axis) {
    if (drag_->handle == kCentreHandle || side[axis] == 0) drag_->low[axis] += step[axis];
    if (drag_->handle == kCentreHandle || side[axis] == 2) drag_->high[axis] += step[axis];
  }
  const glm::dvec2 low = glm::min(drag_->low, drag_->high),
                   high = glm::max(drag_->low, drag_->high);
  area_ = Bounds::between(low.x, std::clamp(low.y, -90.0, 90.0), high.x,
                          std::clamp(high.y, -90.0, 90.0));
  changed();
  return true;
}

void AreaBox::finish(bool keep) {
  if (!keep) area_ = drag_->before;
  armed_ = armed_ && !area_;
  drag_.reset();
  changed();
}

std::optional<int> AreaBox::handleAt(glm::dvec2 pixel) const {
  std::optional<int> nearest;
  double least = kReach * outline_.pixelRatio;
  for (int i = 0; area_ && i < std::ssize(outline_.handles); ++i) {
    const auto& handle = outline_.handles.at(i);
    if (!handle || glm::distance(*handle, pixel) >= least) continue;
    least = glm::distance(*handle, pixel);
    nearest = i;
  }
  return nearest;
}

std::optional<glm::dvec2> AreaBox::degreesAt(glm::dvec2 pixel) const {
  const Stage& stage = map_.navigator().stage();
  const auto point = stage.pointAt(map_.navigator().camera(), pixel);
  if (!point || stage.away()) return std::nullopt;
  const LatLon place = stage.body.ellipsoid.toGeodetic(*point).place;
  return glm::dvec2(place.lon.degrees, place.lat.degrees);
}

Overlay AreaBox::overlay() {
  const Navigator& navigator = map_.navigator();
  AreaOutline now = shown_ && area_ ? outlineOf(*area_, navigator.camera(), navigator.stage(),
                                                map_.devicePixelRatio())
                                    : AreaOutline{};
  if (now != outline_) {
    outline_ = std::move(now);
    overlay_ = paintOutline(outline_);
  }
  return overlay_;
}

}  // namespace tellurion::viewer
