#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/drawing_tools.h"
#include "apps/viewer/tools/sketch_tool.h"
#include "geo/geodesic.h"
#include "scene/laydown.h"
#include "scene/measure.h"

namespace tellurion::viewer {
namespace {

using scene::Path;

constexpr const char* kTrueNorth = "True north";
constexpr const char* kGridNorth = "Grid north (UTM)";

class MeasureTool : public SketchTool {
 public:
  MeasureTool(Canvas& canvas, bool area)
      : SketchTool(canvas, area ? areaSteps("Click the corners of the area to measure.")
                                : lineSteps("Click where to measure from.")),
        area_(area) {}

  QString hint() const override {
    if (!resting()) return SketchTool::hint();
    return "Click to measure again. Enter keeps it as a drawing, and Esc leaves.";
  }

  std::vector<Option> options() override {
    if (area_) return {};
    return {{"Bearings from",
             [] {
               return makeChoiceField({kTrueNorth, kGridNorth});
             },
             [this] { return fromGrid_ ? kGridNorth : kTrueNorth; },
             [this](const std::string& north) -> Result<> {
               fromGrid_ = north == kGridNorth;
               return {};
             }}};
  }

  void reset() override {
    SketchTool::reset();
    measured_.clear();
  }

  void click(const Pointer& pointer) override {
    if (resting()) measured_.clear();
    SketchTool::click(pointer);
  }

  bool wants(const QKeyEvent& key) const override {
    const bool enter = key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter;
    return SketchTool::wants(key) || (resting() && enter && !key.isAutoRepeat());
  }

  void key(const QKeyEvent& key) override {
    if (!resting() || key.key() == Qt::Key_Escape) return SketchTool::key(key);
    keep(outlineOf(measured_), area_ ? "Area" : "Line");
  }

 private:
  bool resting() const { return !sketching() && !measured_.empty(); }

  std::string legText(LatLon from, LatLon to) const {
    const scene::Bearings bearings = scene::bearingsBetween(from, to, canvas_.ellipsoid());
    return distanceText(courseBetween(from, to, canvas_.ellipsoid()).metres) + "  " +
           (fromGrid_ ? bearingText(bearings.fromGridNorth.degrees) + " grid"
                      : bearingText(bearings.fromTrueNorth.degrees) + " true");
  }

  Draft draftOf(const Path& points) const override {
    scene::Item outline = outlineOf(points);
    outline.style = {.stroke = {255, 255, 255, 255}, .fill = {255, 255, 255, 48}};
    outline.style.dash = scene::Dash::kDashed;
    Draft draft{.items = scene::shared({outline})};

    const bool closed = area_ && points.size() > 2;
    // While a single leg is drawn, the figures at the pointer say it all.
    for (std::size_t i = 0; (resting() || points.size() > 2) && i < countEdges(points, closed);
         ++i) {
      const scene::Position &from = points[i], &to = points[(i + 1) % points.size()];
      draft.captions.push_back(Canvas::readOut(
          area_ ? distanceText(courseBetween(from.place, to.place, canvas_.ellipsoid()).metres)
                : legText(from.place, to.place),
          between(from, to, 0.5).place, i + 1));
    }
    if (closed) {
      draft.figures = areaText(squareMetresOf(scene::Polygon{points}, canvas_.ellipsoid())) +
                      ", perimeter " + distanceText(lengthOf(points, true, canvas_.ellipsoid()));
    } else {
      draft.figures = points.size() > 2
                          ? distanceText(lengthOf(points, false, canvas_.ellipsoid())) + " in all"
                          : legText(points[0].place, points[1].place);
    }
    return draft;
  }

  Result<> finish(const Path& points) override {
    measured_ = points;
    refresh();
    return {};
  }

  Draft idleDraft() const override {
    if (measured_.empty()) return {};
    Draft draft = draftOf(measured_);
    for (const scene::Position& point : measured_) draft.handles.push_back({point});
    return draft;
  }

  bool area_;
  bool fromGrid_ = false;
  Path measured_;
};

}  // namespace

std::unique_ptr<Tool> makeMeasureTool(Canvas& canvas, bool area) {
  return std::make_unique<MeasureTool>(canvas, area);
}

}  // namespace tellurion::viewer
