#pragma once

#include "apps/viewer/tools/drags.h"
#include "apps/viewer/tools/grips.h"
#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

// Selects, moves and reshapes. A drag anywhere else moves the camera, or with `boxes` draws a box.
class SelectTool : public Tool {
 public:
  SelectTool(Canvas& canvas, bool boxes) : Tool(canvas), boxes_(boxes), grips_(canvas) {}

  // Takes out the vertex whose handle is there. Null if there is none that can go.
  Task vertexRemoverAt(glm::dvec2 pixel);

  QString hint() const override;
  void refresh() override;
  void reset() override;
  void beforeFrame() override;

  bool grab(const Pointer& pointer) override;
  void drag(const Pointer& pointer) override;
  void drop(bool kept) override;
  void click(const Pointer& pointer) override;
  bool doubleClick(const Pointer& pointer) override;
  QCursor hover(const Pointer& pointer) override;
  bool wants(const QKeyEvent& key) const override;
  void key(const QKeyEvent& key) override;

 private:
  struct Target {
    std::vector<scene::Id> ids;  // Several are a cluster.
    std::optional<LatLon> held;  // If a drag would move it.
  };

  Target targetAt(glm::dvec2 pixel) const;
  void showDraft();
  void removeVertex(const scene::ShapeHandle& vertex);
  // False if no view would part them.
  bool zoomInto(const std::vector<scene::Id>& cluster);

  bool boxes_;
  Grips grips_;
  std::function<std::unique_ptr<Drag>()> beginDrag_;  // For what was last grabbed.
  std::unique_ptr<Drag> drag_;
  std::optional<scene::ShapeHandle> held_;
  std::optional<scene::ShapeHandle> vertex_;  // The one that was clicked, which Delete removes.
  std::string figures_;
  glm::dvec2 pointer_{};
};

}  // namespace tellurion::viewer
