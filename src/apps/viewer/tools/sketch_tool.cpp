#include "apps/viewer/tools/sketch_tool.h"

#include "apps/viewer/inspector/entries.h"
#include "geo/geodesic.h"
#include "scene/laydown.h"
#include "scene/paths.h"

namespace tellurion::viewer {
namespace {

constexpr double kSamePoint = 6;  // Points of the screen.

}  // namespace

SketchTool::Steps SketchTool::lineSteps(const QString& first) {
  return {2,
          kAny,
          false,
          {first, "Click the next point. Esc cancels.",
           "Double-click or Enter finishes. Backspace takes back a point, and Esc cancels."}};
}

SketchTool::Steps SketchTool::areaSteps(const QString& first) {
  Steps steps = lineSteps(first);
  steps.hints.insert(steps.hints.begin() + 1, steps.hints[1]);
  return {3, kAny, true, steps.hints};
}

QString SketchTool::hint() const {
  if (!refusal_.isEmpty()) return refusal_;
  return steps_.hints[std::min(points_.size(), steps_.hints.size() - 1)];
}

void SketchTool::refresh() {
  if (!sketching()) return canvas_.show(idleDraft());
  scene::Path points = points_;
  if (pointed_ && !canvas_.isNear(points.back(), pointer_.pixel, 1) &&
      pointed_ != points.back().place) {
    points.push_back({*pointed_});
  }
  Draft draft = points.size() > 1 ? draftOf(points) : Draft{};
  for (const scene::Position& point : points_) draft.handles.push_back({point});
  draft.handles.back().look = Handle::Look::kActive;
  if (!draft.figures.empty()) {
    for (Caption& caption :
         canvas_.readOutAbove(std::exchange(draft.figures, {}), pointer_.pixel)) {
      draft.captions.push_back(std::move(caption));
    }
  }
  canvas_.show(std::move(draft));
}

void SketchTool::reset() {
  points_.clear();
  pointed_.reset();
  refusal_.clear();
}

std::optional<LatLon> SketchTool::placeFor(const Pointer& pointer) const {
  const bool free = pointer.modifiers & Qt::ControlModifier;
  const scene::ItemPtr entity = free ? nullptr : canvas_.entityAt(pointer.pixel);
  return entity ? canvas_.positionOf(*entity).place : canvas_.placeAt(pointer.pixel);
}

bool SketchTool::grab(const Pointer& pointer) {
  pressed_ = pointer;
  return steps_.most != kAny && !sketching() && !pointer.modifiers && placeFor(pointer);
}

void SketchTool::drag(const Pointer& pointer) {
  if (!sketching()) addPoint(pressed_);
  hover(pointer);
}

void SketchTool::drop(bool kept) {
  kept ? addPoint(pointer_) : reset();
  if (!kept) refresh();
}

void SketchTool::click(const Pointer& pointer) {
  // A click on the last point ends a line, and one on the first closes an area.
  const bool ends = steps_.most == kAny && points_.size() >= steps_.least &&
                    (canvas_.isNear(points_.back(), pointer.pixel, kSamePoint) ||
                     (steps_.closed && canvas_.isNear(points_.front(), pointer.pixel, kSamePoint)));
  ends ? tryToFinish() : addPoint(pointer);
}

void SketchTool::addPoint(const Pointer& pointer) {
  const auto place = placeFor(pointer);
  if (!place) return;
  if (!sketching()) {
    const scene::ItemPtr entity = canvas_.entityAt(pointer.pixel);
    anchor_ = entity && canvas_.positionOf(*entity).place == place ? entity->id : scene::Id{};
  } else if (place == points_.back().place ||
             canvas_.isNear(points_.back(), pointer.pixel, kSamePoint / 2)) {
    return;
  }
  points_.push_back({*place});
  pointer_ = pointer;
  pointed_.reset();
  refusal_.clear();
  points_.size() == steps_.most ? tryToFinish() : refresh();
}

void SketchTool::tryToFinish() {
  if (points_.size() < steps_.least) return;
  const scene::Path points = points_;
  SketchTool::reset();
  const Result<> finished = finish(points);
  if (finished) return;
  points_ = points;
  if (points_.size() == steps_.most) points_.pop_back();
  refusal_ = QString::fromStdString(finished.error().message);
  refresh();
}

bool SketchTool::doubleClick(const Pointer& /*pointer*/) {
  tryToFinish();
  return true;
}

QCursor SketchTool::hover(const Pointer& pointer) {
  pointer_ = pointer;
  if (sketching()) {
    pointed_ = placeFor(pointer);
    refresh();
  }
  return Qt::CrossCursor;
}

bool SketchTool::wants(const QKeyEvent& key) const {
  const bool edits = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter ||
                     key.key() == Qt::Key_Backspace || key.key() == Qt::Key_Delete ||
                     key.matches(QKeySequence::Undo);
  return Tool::wants(key) || (sketching() && edits);
}

void SketchTool::key(const QKeyEvent& key) {
  if (!sketching()) return Tool::key(key);
  if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) return tryToFinish();
  key.key() == Qt::Key_Escape ? points_.clear() : points_.pop_back();
  refusal_.clear();
  refresh();
}

scene::Item SketchTool::sketched(scene::Shape shape) const {
  return {.id = draftId_, .style = canvas_.style, .shape = std::move(shape)};
}

scene::Item SketchTool::outlineOf(const scene::Path& points) const {
  scene::Drawing drawing;
  if (steps_.closed && points.size() > 2) {
    drawing.figure.areas = {{points}};
  } else {
    drawing.figure.lines = {points};
  }
  return sketched(std::move(drawing));
}

void SketchTool::keep(scene::Item item, const std::string& stem) {
  item.id = scene::newId();
  item.name = nextNames(canvas_.scene(), stem, 1).front();
  canvas_.add(scene::shared({std::move(item)}), "Draw");
  canvas_.onDone();
}

std::array<LatLon, 4> rectangleBetween(const Canvas& canvas, LatLon corner, LatLon opposite) {
  const Navigator& navigator = canvas.map().navigator();
  const double up = gazeOf(navigator.camera(), navigator.stage()).heading.degrees;
  const LatLon middle = scene::between({corner}, {opposite}, 0.5, canvas.ellipsoid()).place;
  const Course half = courseBetween(middle, opposite, canvas.ellipsoid());
  const double turn = std::abs(std::remainder(half.bearing.degrees - up, 180));
  const auto toward = [&](double degrees) {
    return destination(middle, {half.metres, Degrees(up + degrees)}, canvas.ellipsoid());
  };
  return {toward(-turn), toward(turn), toward(180 - turn), toward(180 + turn)};
}

std::string sidesText(const std::array<LatLon, 4>& corners, const Ellipsoid& on) {
  return distanceText(courseBetween(corners[0], corners[1], on).metres) + " × " +
         distanceText(courseBetween(corners[1], corners[2], on).metres);
}

}  // namespace tellurion::viewer
