#include "apps/viewer/tools/laydown_tools.h"

#include <QPainter>

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/sketch_tool.h"
#include "base/text.h"
#include "scene/laydown.h"
#include "scene/paths.h"

namespace tellurion::viewer {
namespace {

using scene::Path;
using Places = Result<std::vector<LatLon>>;

constexpr std::size_t kMostPreviewed = 2000;

class PlaceTool : public Tool {
 public:
  PlaceTool(Canvas& canvas, Stamp& stamp) : Tool(canvas), stamp_(stamp) {}

  QString hint() const override {
    return "Click the map to place each one. Drag to pan. Esc finishes.";
  }
  std::vector<Option> options() override { return stamp_.options(); }
  QCursor hover(const Pointer& /*pointer*/) override { return stamp_.cursor(); }
  // Two in one place would be a slip.
  bool doubleClick(const Pointer& /*pointer*/) override { return true; }

  void click(const Pointer& pointer) override {
    if (const auto place = canvas_.placeAt(pointer.pixel)) stamp_.placeAt({&*place, 1});
  }

 private:
  Stamp& stamp_;
};

// Places many, where a sketch says.
class PatternTool : public SketchTool {
 public:
  PatternTool(Canvas& canvas, Stamp& stamp, Steps steps, std::vector<Option> ownOptions)
      : SketchTool(canvas, std::move(steps)), stamp_(stamp), ownOptions_(std::move(ownOptions)) {}

  std::vector<Option> options() override {
    std::vector<Option> all = stamp_.options();
    all.insert(all.end(), ownOptions_.begin(), ownOptions_.end());
    return all;
  }

 protected:
  struct Guide {
    Path line;
    std::string figures;
  };
  virtual Places placesOn(const Path& points) const = 0;
  virtual Guide guideOf(const Path& points) const = 0;

 private:
  Draft draftOf(const Path& points) const override {
    const Guide guide = guideOf(points);
    scene::Item line = outlineOf(guide.line);
    line.style.dash = scene::Dash::kDashed;
    const Places places = placesOn(points);
    Draft draft;
    if (places && places->size() <= kMostPreviewed) draft.items = stamp_.previewAt(*places);
    draft.items.push_back(std::make_shared<const scene::Item>(line));
    draft.figures =
        places ? fmt::format("{} to place, {}", places->size(), guide.figures) : "Too many";
    return draft;
  }

  Result<> finish(const Path& points) override {
    const Places places = placesOn(points);
    if (!places) return failure(places);
    stamp_.placeAt(*places);
    canvas_.onDone();
    return {};
  }

  Stamp& stamp_;
  std::vector<Option> ownOptions_;
};

class AlongTool : public PatternTool {
 public:
  AlongTool(Canvas& canvas, Stamp& stamp)
      : PatternTool(canvas, stamp, lineSteps("Click the start of the line."),
                    {countOption("Count", count_, static_cast<int>(scene::kMaxLaidDown)),
                     lengthOption("or every", spacing_, "Distance")}) {}

 private:
  Places placesOn(const Path& points) const override {
    return spacing_ ? placesEvery(points, *spacing_, canvas_.ellipsoid())
                    : placesAlong(points, static_cast<std::size_t>(count_), canvas_.ellipsoid());
  }

  Guide guideOf(const Path& points) const override {
    return {points, "along " + distanceText(lengthOf(points, false, canvas_.ellipsoid()))};
  }

  int count_ = 5;
  std::optional<double> spacing_;
};

class GridTool : public PatternTool {
 public:
  GridTool(Canvas& canvas, Stamp& stamp)
      : PatternTool(
            canvas, stamp,
            {2,
             2,
             false,
             {"Click a corner, or drag from it.", "Click the opposite corner. Esc cancels."}},
            {countOption("Rows", rows_, kMostInLine),
             countOption("Columns", columns_, kMostInLine)}) {}

 private:
  static constexpr int kMostInLine = 1000;

  Places placesOn(const Path& points) const override {
    return scene::placesInGrid(rectangleBetween(canvas_, points[0].place, points[1].place), rows_,
                               columns_, canvas_.ellipsoid());
  }

  Guide guideOf(const Path& points) const override {
    const auto corners = rectangleBetween(canvas_, points[0].place, points[1].place);
    return {{{corners[0]}, {corners[1]}, {corners[2]}, {corners[3]}, {corners[0]}},
            sidesText(corners, canvas_.ellipsoid())};
  }

  int rows_ = 3, columns_ = 3;
};

}  // namespace

std::string Stamp::name() const {
  return typedName_.empty() ? shelf_.nameOf(symbol_).toStdString() : typedName_;
}

std::vector<Option> Stamp::options() {
  return {{"Name", [] { return makeShortTextField(110); }, [this] { return name(); },
           [this](const std::string& typed) -> Result<> {
             typedName_ = trimmed(typed);
             return {};
           }},
          colourOption(canvas_)};
}

// A cross, with the symbol beside it.
QCursor Stamp::cursor() const {
  constexpr int kSide = 40, kCross = 8, kSymbol = 22;
  const double ratio = canvas_.pixels(1);
  QPixmap picture(QSize(kSide, kSide) * ratio);
  picture.setDevicePixelRatio(ratio);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  for (const QPen& pen : {QPen(Qt::black, 3), QPen(Qt::white, 1)}) {
    painter.setPen(pen);
    painter.drawLine(1, kCross, 2 * kCross - 1, kCross);
    painter.drawLine(kCross, 1, kCross, 2 * kCross - 1);
  }
  painter.drawPixmap(2 * kCross - 2, 2 * kCross - 2,
                     shelf_.pictureOf(symbol_, canvas_.style.stroke, kSymbol, ratio));
  painter.end();
  return QCursor(picture, kCross, kCross);
}

std::vector<scene::ItemPtr> Stamp::previewAt(std::span<const LatLon> places) const {
  // An image is not in the plan until it has been placed.
  const scene::Images images = shelf_.imagesFor(symbol_);
  const bool known = images.empty() || canvas_.scene().images.contains(images.begin()->first);
  std::vector<scene::Item> items;
  for (const LatLon place : places) {
    items.push_back({.id = scene::newId(),
                     .symbol = known ? symbol_ : "",
                     .position = {place},
                     .style = canvas_.style});
  }
  return scene::shared(std::move(items));
}

void Stamp::placeAt(std::span<const LatLon> places) {
  const scene::Item model{.name = name(), .symbol = symbol_, .style = canvas_.style};
  canvas_.add(laidDown(canvas_.scene(), model, places), "Place", shelf_.imagesFor(symbol_));
  shelf_.noteUse(symbol_);
}

std::unique_ptr<Tool> makePlaceTool(Canvas& canvas, Stamp& stamp) {
  return std::make_unique<PlaceTool>(canvas, stamp);
}

std::unique_ptr<Tool> makePlaceAlongTool(Canvas& canvas, Stamp& stamp) {
  return std::make_unique<AlongTool>(canvas, stamp);
}

std::unique_ptr<Tool> makePlaceOnGridTool(Canvas& canvas, Stamp& stamp) {
  return std::make_unique<GridTool>(canvas, stamp);
}

}  // namespace tellurion::viewer
