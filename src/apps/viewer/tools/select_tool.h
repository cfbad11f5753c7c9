#pragma once

#include "apps/viewer/tools/drags.h"
#include "apps/viewer/tools/grips.h"
#include "apps/viewer/tools/node_marks.h"
#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

// Selects, moves and reshapes. A drag anywhere else moves the camera, or with `boxes` draws a box.
class SelectTool : public Tool {
 public:
  SelectTool(Canvas& canvas, bool boxes)
      : Tool(canvas), boxes_(boxes), grips_(canvas), marks_(canvas) {}

  // Takes out the vertex whose handle is there. Null if there is none that can go.
  Task vertexRemoverAt(glm::dvec2 pixel);

  QString hint() const override;
  void refresh() override;
  void reset() override;
  void beforeFrame() override;
  void afterFrame() override { showMarks(); }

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
    std::optional<Ecef> onNode;  // The point that would then be held, if it is of a node.
  };

  Target targetAt(glm::dvec2 pixel) const;
  void showDraft();
  void showMarks();
  void forgetVertex();
  std::optional<NodeGrips> nodeGrips() const;
  std::optional<NodeGrips::Kind> nodeGripAt(glm::dvec2 pixel) const;
  void removeVertex(const scene::ShapeHandle& vertex);
  // False if no view would part them.
  bool zoomInto(const std::vector<scene::Id>& cluster);

  bool boxes_;
  Grips grips_;
  NodeMarks marks_;
  scene::Id pointed_;
  bool hasHandles_ = false;
  std::optional<NodeGrips::Kind> lit_;                // Pointed at, or held.
  std::function<std::unique_ptr<Drag>()> beginDrag_;  // For what was last grabbed.
  std::unique_ptr<Drag> drag_;
  std::optional<scene::ShapeHandle> held_;
  std::optional<scene::ShapeHandle> vertex_;  // The one that was clicked, which Delete removes.
  std::string figures_;
  glm::dvec2 pointer_{};
};

}  // namespace tellurion::viewer
