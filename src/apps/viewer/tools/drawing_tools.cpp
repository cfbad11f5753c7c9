#include "apps/viewer/tools/drawing_tools.h"

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/selected.h"
#include "apps/viewer/tools/sketch_tool.h"
#include "geo/geodesic.h"
#include "scene/edits.h"
#include "scene/laydown.h"
#include "scene/measure.h"
#include "scene/picking.h"
#include "scene/validity.h"

namespace tellurion::viewer {
namespace {

using scene::Drawing;
using scene::Item;
using scene::Path;
using scene::Ring;

// What it shows while it is drawn is what it then adds.
class ShapeTool : public SketchTool {
 public:
  using SketchTool::SketchTool;
  std::vector<Option> options() override { return {colourOption(canvas_)}; }

 protected:
  struct Made {
    Item item;
    std::string figures;
  };
  virtual Made make(const Path& points) const = 0;

  Draft draftOf(const Path& points) const override {
    Made made = make(points);
    return {.items = scene::shared({std::move(made.item)}), .figures = std::move(made.figures)};
  }

  Result<> finish(const Path& points) override {
    const Item item = make(points).item;
    keep(item, kindOf(item).toStdString());
    return {};
  }
};

class RingTool : public ShapeTool {
 public:
  RingTool(Canvas& canvas, Ring::Form form, bool sector)
      : ShapeTool(canvas, stepsFor(sector)), form_(form), sector_(sector) {}

 private:
  static constexpr Degrees kFirstSweep{60};

  static Steps stepsFor(bool sector) {
    const QString centre =
        "Click the centre, or drag from it. Begun on an entity, it follows that.";
    if (!sector) return {2, 2, false, {centre, "Click at the range. Esc cancels."}};
    return {2,
            3,
            false,
            {centre, "Click at the range, in the direction of the sector's middle.",
             "Click to set the sweep. Backspace goes back, and Esc cancels."}};
  }

  Made make(const Path& points) const override {
    const LatLon centre = points[0].place;
    const Course reach = courseBetween(centre, points[1].place, canvas_.ellipsoid());
    const double rounded = roundedOff(reach.metres, canvas_.metresPerPoint(points[1].place));
    Ring ring{
        .form = form_, .outerMetres = rounded > 0 ? rounded : reach.metres, .follows = anchor()};
    std::string figures = "Range " + metresText(ring.outerMetres);
    if (sector_) {
      ring.bearing = Degrees(std::fmod(std::round(reach.bearing.degrees) + 360, 360));
      ring.sweep = kFirstSweep;
      figures += ", bearing " + bearingText(ring.bearing.degrees) + " true";
    }
    if (points.size() > 2) {
      const double edge =
          courseBetween(centre, points[2].place, canvas_.ellipsoid()).bearing.degrees;
      ring.sweep = Degrees(std::max(
          1.0, std::round(2 * std::abs(std::remainder(edge - ring.bearing.degrees, 360)))));
      figures = "Sweep " + degreesText(ring.sweep.degrees);
    }
    Item item = sketched(ring);
    item.position = {centre};
    return {item, figures};
  }

  Ring::Form form_;
  bool sector_;
};

class LineTool : public ShapeTool {
 public:
  LineTool(Canvas& canvas, Drawing::Kind kind)
      : ShapeTool(canvas, lineSteps(kind == Drawing::Kind::kArrow ? "Click at the arrow's tail."
                                                                  : "Click the first point.")),
        kind_(kind) {}

  std::vector<Option> options() override {
    std::vector<Option> all = ShapeTool::options();
    if (wide()) all.push_back(lengthOption("Width", width_, "Automatic"));
    return all;
  }

 private:
  static constexpr double kUsualWidth = 24;  // Points.

  bool wide() const { return kind_ == Drawing::Kind::kCorridor || kind_ == Drawing::Kind::kArrow; }

  Made make(const Path& points) const override {
    Drawing drawing{.kind = kind_, .figure = {.lines = {points}}};
    if (wide()) {
      const double scale = canvas_.metresPerPoint(points[0].place);
      drawing.widthMetres = width_.value_or(roundedOff(kUsualWidth * scale, 4 * scale));
    }
    const Course leg =
        courseBetween(points.rbegin()[1].place, points.back().place, canvas_.ellipsoid());
    std::string figures =
        distanceText(leg.metres) + "  " + bearingText(leg.bearing.degrees) + " true";
    if (points.size() > 2)
      figures += ", " + distanceText(lengthOf(points, false, canvas_.ellipsoid())) + " in all";
    return {sketched(std::move(drawing)), figures};
  }

  Drawing::Kind kind_;
  std::optional<double> width_;
};

class AreaTool : public ShapeTool {
 public:
  AreaTool(Canvas& canvas, const QString& hint) : ShapeTool(canvas, areaSteps(hint)) {}

 protected:
  Made make(const Path& points) const override {
    return {outlineOf(points),
            points.size() > 2
                ? areaText(squareMetresOf(scene::Polygon{points}, canvas_.ellipsoid()))
                : distanceText(lengthOf(points, false, canvas_.ellipsoid()))};
  }
};

class HoleTool : public AreaTool {
 public:
  explicit HoleTool(Canvas& canvas)
      : AreaTool(canvas, "Click the first corner of the hole, inside an area.") {}
  std::vector<Option> options() override { return {}; }

 private:
  static bool hasRoom(const scene::Polygon& area, const Path& hole) {
    const scene::Polygon cut{hole};
    const auto outside = [&](const Path& loop) {
      return std::ranges::none_of(loop, [&](auto& vertex) { return contains(cut, vertex.place); });
    };
    constexpr int kTestsPerEdge = 16;
    for (std::size_t edge = 0; edge < hole.size(); ++edge) {
      for (int step = 0; step < kTestsPerEdge; ++step) {
        const LatLon place =
            between(hole[edge], hole[(edge + 1) % hole.size()], 1.0 * step / kTestsPerEdge).place;
        if (!contains(area, place)) return false;
      }
    }
    return outside(area.outer) && std::ranges::all_of(area.holes, outside);
  }

  // In the selected area that has room for it, or else in the topmost.
  Result<> finish(const Path& points) override {
    scene::ItemPtr target;
    std::size_t part = 0;
    const scene::IdSet& selection = *canvas_.plan().selection();
    for (const scene::FlatLayer& flat : flatLayers(canvas_.scene())) {
      if (!flat.visible || flat.locked) continue;
      for (const scene::ItemPtr& item : *flat.layer->items) {
        const auto* drawing = item->as<Drawing>();
        if (!drawing || drawing->kind != Drawing::Kind::kPlain || !item->visible) continue;
        if (target && selection.contains(target->id)) break;
        for (std::size_t i = 0; i < drawing->figure.areas.size(); ++i) {
          if (!hasRoom(drawing->figure.areas[i], points)) continue;
          target = item;
          part = i;
        }
      }
    }
    if (!target) {
      return fail(ErrorKind::kUsage,
                  "A hole must lie wholly inside an area, clear of other holes. Backspace takes "
                  "back a point.");
    }
    Drawing drawing = *target->as<Drawing>();
    scene::Polygon& area = drawing.figure.areas[part];
    area.holes.push_back(points);
    for (scene::Position& vertex : area.holes.back()) vertex.height = area.outer.front().height;
    canvas_.plan().apply(editItems(canvas_.scene(), {&target->id, 1},
                                   [&](Item& item) { item.shape = scene::Shape(drawing); }),
                         "Cut a Hole in " + subjectOf(*target));
    canvas_.plan().select({target->id});
    canvas_.onDone();
    return {};
  }
};

class SectorGridTool : public ShapeTool {
 public:
  explicit SectorGridTool(Canvas& canvas)
      : ShapeTool(canvas, {2,
                           2,
                           false,
                           {"Click a corner, or drag from it. Cell A1 is at the top left.",
                            "Click the opposite corner. Esc cancels."}}) {}

  std::vector<Option> options() override {
    return {colourOption(canvas_), countOption("Rows", rows_, scene::kMaxGridSide),
            countOption("Columns", columns_, scene::kMaxGridSide)};
  }

 private:
  Made make(const Path& points) const override {
    const auto corners = rectangleBetween(canvas_, points[0].place, points[1].place);
    Drawing grid{.kind = Drawing::Kind::kSectorGrid, .rows = rows_, .columns = columns_};
    grid.figure.areas = {{{{corners[0]}, {corners[1]}, {corners[2]}, {corners[3]}}}};
    return {sketched(std::move(grid)), sidesText(corners, canvas_.ellipsoid())};
  }

  int rows_ = 3, columns_ = 4;
};

}  // namespace

std::unique_ptr<Tool> makeRingTool(Canvas& canvas, Ring::Form form, bool sector) {
  return std::make_unique<RingTool>(canvas, form, sector);
}

std::unique_ptr<Tool> makeLineTool(Canvas& canvas, Drawing::Kind kind) {
  return std::make_unique<LineTool>(canvas, kind);
}

std::unique_ptr<Tool> makeAreaTool(Canvas& canvas) {
  return std::make_unique<AreaTool>(canvas, "Click the first corner.");
}

std::unique_ptr<Tool> makeHoleTool(Canvas& canvas) {
  return std::make_unique<HoleTool>(canvas);
}

std::unique_ptr<Tool> makeSectorGridTool(Canvas& canvas) {
  return std::make_unique<SectorGridTool>(canvas);
}

}  // namespace tellurion::viewer
