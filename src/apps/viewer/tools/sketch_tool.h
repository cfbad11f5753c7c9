#pragma once

#include <limits>

#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

// Gathers points, with a rubber band to the pointer. A click on an entity takes its position.
class SketchTool : public Tool {
 public:
  static constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();
  struct Steps {
    std::size_t least, most;
    bool closed;
    std::vector<QString> hints;  // By the number of points so far. The last serves from there on.
  };
  static Steps lineSteps(const QString& first);
  static Steps areaSteps(const QString& first);

  SketchTool(Canvas& canvas, Steps steps) : Tool(canvas), steps_(std::move(steps)) {}

  QString hint() const override;
  void refresh() override;
  void reset() override;

  // A shape of a fixed number of points can be dragged out. Otherwise a drag pans.
  bool grab(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  void drop(bool kept) override;
  void click(const Pointer& pointer) override;
  bool doubleClick(const Pointer& pointer) override;
  QCursor hover(const Pointer& pointer) override;
  bool wants(const QKeyEvent& key) const override;
  void key(const QKeyEvent& key) override;

 protected:
  // There are at least two points, the last of which may be the pointer's.
  virtual Draft draftOf(const scene::Path& points) const = 0;
  // After a refusal, the points stay to be mended.
  virtual Result<> finish(const scene::Path& points) = 0;
  // What is shown while there are no points.
  virtual Draft idleDraft() const { return {}; }

  bool sketching() const { return !points_.empty(); }
  // The entity that the first point was taken from, if any.
  scene::Id anchor() const { return anchor_; }

  // Each of these is in the canvas's style, with no name and the same id each time.
  scene::Item sketched(scene::Shape shape) const;
  // An area if it is closed and has three points, or else a line.
  scene::Item outlineOf(const scene::Path& points) const;

  // Adds it under the next such name as "Route 3", and leaves the tool.
  void keep(scene::Item item, const std::string& stem);

 private:
  std::optional<LatLon> placeFor(const Pointer& pointer) const;
  void addPoint(const Pointer& pointer);
  void tryToFinish();

  Steps steps_;
  scene::Path points_;
  scene::Id anchor_, draftId_ = scene::newId();
  Pointer pressed_, pointer_;
  std::optional<LatLon> pointed_;
  QString refusal_;
};

// Around two opposite corners, square to the screen, clockwise from the top left.
std::array<LatLon, 4> rectangleBetween(const Canvas& canvas, LatLon corner, LatLon opposite);
// "800 m × 1.20 km"
std::string sidesText(const std::array<LatLon, 4>& corners, const Ellipsoid& on);

}  // namespace tellurion::viewer
