#pragma once

#include <QPolygonF>

#include "apps/viewer/tools/node_grips.h"

namespace tellurion::viewer {

// Draws over the map what is selected or pointed at: the corners of a model's box, a badge and the
// reach of a lamp, an emitter or a sound, and the handles.
class NodeMarks {
 public:
  explicit NodeMarks(const Canvas& canvas) : canvas_(canvas) {}

  // Follows the view and the last frame. It asks for a frame only if the marks have changed.
  void update(scene::Id pointed, const std::optional<NodeGrips>& grips,
              std::optional<NodeGrips::Kind> lit);
  // Takes them off the map.
  void clear();

  // In pixels.
  struct Mark {
    QPolygonF line;
    QColor colour;
    double width = 0;        // In points. Without one, the line is filled.
    std::string_view badge;  // An icon at its one point.
    bool operator==(const Mark&) const = default;
  };

 private:
  void show(std::vector<Mark> marks);

  const Canvas& canvas_;
  std::vector<Mark> shown_;
};

}  // namespace tellurion::viewer
