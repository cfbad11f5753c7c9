#pragma once

#include <QLabel>
#include <QToolButton>

#include "apps/viewer/background.h"
#include "apps/viewer/map_view.h"
#include "engine/position_text.h"

namespace tellurion::viewer {

// The position and height under the cursor, or else at the centre of the map, and the eye's
// altitude. The position comes from the picture; the height from the inputs' own grids, so that it
// never depends on the zoom.
class Readout : public QWidget {
 public:
  struct Reading {
    LatLon place;
    std::optional<GroundSample> ground;
    std::string model;  // The one that the place is on, by name, and the height there.
    MslHeight onModel;
  };

  Readout(const MapView& map, const World& world, WarningSink warn);

  void setWorld(const World& world);
  void setCursorPixel(std::optional<glm::dvec2> pixel);
  void refresh();

  // What is shown, once it has caught up with the cursor.
  std::optional<Reading> reading() const;

  // In the form that the user has chosen, or in decimal degrees where that has none.
  QString textOf(LatLon place) const;
  Task onFormChange = [] {};

 private:
  QMenu* makeFormMenu();
  void copyPosition();
  void present(const std::optional<Reading>& reading);

  const MapView& map_;
  std::shared_ptr<const LayerStack> layers_;
  WarningSink warn_;
  PositionForm form_ = PositionForm::kDecimal;
  QToolButton* position_;
  QLabel* height_;
  QLabel* source_;
  QLabel* eye_;
  std::optional<glm::dvec2> cursor_;
  std::optional<LatLon> asked_;
  std::optional<Reading> shown_;
  Worker worker_;
};

}  // namespace tellurion::viewer
