#include "apps/viewer/tools/drags.h"

#include <glm/common.hpp>

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/painting.h"
#include "apps/viewer/tools/grips.h"
#include "apps/viewer/tools/selected.h"
#include "geo/geodesic.h"
#include "scene/edits.h"
#include "scene/picking.h"
#include "scene/stage.h"

namespace tellurion::viewer {
namespace {

// A drag works from the item as it first was. Others may have changed the rest of it since.
void takeGeometry(scene::Item dragged, scene::Item& item) {
  dragged.name = std::move(item.name);
  dragged.symbol = std::move(item.symbol);
  dragged.attributes = std::move(item.attributes);
  dragged.style = item.style;
  dragged.visible = item.visible;
  item = std::move(dragged);
}

// One step of the history. What is held keeps its distance from the pointer, so it does not leap
// when the drag begins, even if it is up in the air.
class GroundDrag : public Drag {
 public:
  GroundDrag(Canvas& canvas, LatLon held, glm::dvec2 start)
      : canvas_(canvas), offset_(canvas.pixelOf({held}).value_or(start) - start) {
    canvas.plan().beginStep();
  }

  std::string moveTo(glm::dvec2 pixel) override {
    if (const auto place = canvas_.placeAt(pixel + offset_)) figures_ = carryTo(*place);
    return figures_;
  }

  void finish(bool kept) override { kept ? canvas_.plan().endStep() : canvas_.plan().cancelStep(); }

 protected:
  virtual std::string carryTo(LatLon place) = 0;

  Canvas& canvas_;

 private:
  glm::dvec2 offset_;
  std::string figures_;
};

class SelectionDrag : public GroundDrag {
 public:
  SelectionDrag(Canvas& canvas, LatLon held, glm::dvec2 start)
      : GroundDrag(canvas, held, start),
        from_(held),
        before_(canvas.plan().scene()),
        ids_(selectedIn(*before_, *canvas.plan().selection()).unlocked),
        title_("Move " + subjectOf(*before_, ids_)) {}

 private:
  std::string carryTo(LatLon place) override {
    // From where they were at first, so that errors do not add up.
    const scene::Translation translation(from_, place, canvas_.ellipsoid());
    canvas_.plan().apply(editItems(canvas_.scene(), ids_,
                                   [&](scene::Item& item) {
                                     takeGeometry(*findItem(*before_, item.id), item);
                                     translation(item);
                                   }),
                         title_);
    const Course course = courseBetween(from_, place, canvas_.ellipsoid());
    return distanceText(course.metres) + "  " + bearingText(course.bearing.degrees) + " true";
  }

  LatLon from_;
  std::shared_ptr<const scene::Scene> before_;
  std::vector<scene::Id> ids_;
  QString title_;
};

class HandleDrag : public GroundDrag {
 public:
  HandleDrag(Canvas& canvas, scene::ItemPtr item, const scene::ShapeHandle& handle,
             glm::dvec2 start)
      : GroundDrag(canvas, handle.position.place, start), item_(std::move(item)), handle_(handle) {}

 private:
  std::string carryTo(LatLon place) override {
    const scene::Item result = reshaped(canvas_, *item_, handle_, place);
    canvas_.plan().apply(editItems(canvas_.scene(), {&result.id, 1},
                                   [&](scene::Item& item) { takeGeometry(result, item); }),
                         "Reshape " + subjectOf(result));
    return figuresOf(canvas_, result, handle_.kind);
  }

  scene::ItemPtr item_;
  scene::ShapeHandle handle_;
};

class BoxDrag : public Drag {
 public:
  BoxDrag(Canvas& canvas, glm::dvec2 start, bool adds)
      : canvas_(canvas), start_(start), adds_(adds) {}

  std::string moveTo(glm::dvec2 pixel) override {
    pixel = glm::clamp(pixel, {0, 0}, glm::dvec2(canvas_.map().navigator().stage().size) - 1.0);
    low_ = glm::floor(glm::min(start_, pixel));
    high_ = glm::floor(glm::max(start_, pixel)) + 1.0;
    const double ratio = canvas_.pixels(1);
    const auto paint = [](QPainter& painter, const QRectF& box) {
      painter.setPen(QColor(150, 200, 255));
      painter.setBrush(QColor(92, 162, 240, 50));
      painter.drawRect(box.adjusted(0.5, 0.5, -0.5, -0.5));
    };
    canvas_.map().setMarquee(
        {painted(QSizeF(high_.x - low_.x, high_.y - low_.y) / ratio, ratio, paint), low_});
    return {};
  }

  void finish(bool kept) override {
    canvas_.map().setMarquee({});
    if (!kept) return;
    scene::IdSet chosen = adds_ ? *canvas_.plan().selection() : scene::IdSet{};
    if (const auto& markers = canvas_.map().lastFrame().markers) {
      const std::vector<scene::Id> marked = markers->inside(low_, high_);
      chosen.reserve(chosen.size() + marked.size());
      chosen.insert(marked.begin(), marked.end());
    }
    for (const scene::Id id : overlaysInside()) chosen.insert(id);
    addNodesInside(chosen);
    canvas_.plan().select(std::move(chosen));
  }

 private:
  // Most have no symbol.
  void addNodesInside(scene::IdSet& chosen) const {
    const FrameReport& frame = canvas_.map().lastFrame();
    if (!frame.stage) return;
    for (const scene::PlacedNode& node : frame.stage->nodes) {
      const auto pixel = frame.surface->view().project(node.origin());
      if (node.shown && !node.locked && pixel && glm::clamp(*pixel, low_, high_) == *pixel)
        chosen.insert(node.item->id);
    }
  }

  // The frame has placed the entities already.
  std::vector<scene::Id> overlaysInside() const {
    return selectItems(
        canvas_.scene(), canvas_.plan().time(),
        [&](const scene::Position& position) {
          const auto pixel = canvas_.pixelOf(position);
          return pixel && glm::clamp(*pixel, low_, high_) == *pixel;
        },
        scene::Among::kOverlays);
  }

  Canvas& canvas_;
  glm::dvec2 start_, low_{}, high_{};
  bool adds_;
};

}  // namespace

std::unique_ptr<Drag> dragSelection(Canvas& canvas, LatLon held, glm::dvec2 start) {
  return std::make_unique<SelectionDrag>(canvas, held, start);
}

std::unique_ptr<Drag> dragHandle(Canvas& canvas, scene::ItemPtr item,
                                 const scene::ShapeHandle& handle, glm::dvec2 start) {
  return std::make_unique<HandleDrag>(canvas, std::move(item), handle, start);
}

std::unique_ptr<Drag> dragBox(Canvas& canvas, glm::dvec2 start, bool adds) {
  return std::make_unique<BoxDrag>(canvas, start, adds);
}

}  // namespace tellurion::viewer
