#pragma once

#include "apps/viewer/map_view.h"

namespace tellurion::viewer {

// Bodies on the map. It rings the selected one and shows its card of facts, flies to one on a
// double click, and from far away turns the wheel toward the one under the pointer.
class BodyMarker : public QObject {
 public:
  explicit BodyMarker(MapView& map);
  ~BodyMarker() override;

  // Empty for none.
  void select(const std::string& name);
  const std::string& selected() const { return selected_; }
  Task onSelect = [] {};

  // Selects the body there, or none.
  void click(glm::dvec2 pixel);

 private:
  struct Cached {
    QString key;
    std::shared_ptr<const Image> image;
  };

  bool eventFilter(QObject* watched, QEvent* event) override;
  // As the camera sees it now. Null if no other body is drawn.
  const SpaceView* space();
  // Empty for none, and for the ground of the camera's own body.
  std::string bodyAt(glm::dvec2 pixel);
  void aimWheel(glm::dvec2 pixel);
  std::vector<Overlay> overlays();

  MapView& map_;
  std::shared_ptr<const SpaceView> space_;
  std::string selected_;
  std::optional<glm::dvec2> wheeled_;  // Where the wheel last turned.
  Cached card_, ring_;
};

}  // namespace tellurion::viewer
