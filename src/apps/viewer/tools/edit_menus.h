#pragma once

#include <QMenu>

#include "apps/viewer/map_input.h"
#include "apps/viewer/tools/canvas.h"
#include "apps/viewer/tools/pulses.h"
#include "geo/bounds.h"

namespace tellurion::viewer {

// The actions of the Edit menu, and the map's own menu.
class EditMenus : public QObject {
 public:
  struct Hooks {
    Task beforeEdit;
    std::function<void(const Bounds&)> frame;
    std::function<QString(LatLon)> positionText;
    std::function<void(QMenu&, LatLon)> extendMenu;
  };

  EditMenus(Canvas& canvas, const MapInput& input, Pulses& pulses, Hooks hooks);

  const QList<QAction*>& editActions() const { return edit_; }
  const QList<QAction*>& pulseActions() const { return pulse_; }

  // For what is at the pixel, which it selects. `removeVertex` may be null.
  void popUp(glm::dvec2 pixel, const Task& removeVertex);

 private:
  QAction* add(const QString& text, std::string_view iconName, const QList<QKeySequence>& keys,
               const Task& task);
  void addEditActions();
  void addPulseActions();
  void listLayers();
  void update();
  LatLon pointedPlace() const;
  void copyPosition(LatLon place);
  void pulse();
  void addRing(LatLon centre, scene::Id follows);

  Canvas& canvas_;
  const MapInput& input_;
  Pulses& pulses_;
  Hooks hooks_;
  QMenu layers_{"&Move to Layer"}, pulseStyles_{"Pulse St&yle"}, context_;
  QList<QAction*> edit_, pulse_;
  QList<QAction*> ofSelection_;  // With separators, in the order of the map's menu.
  QAction *undo_ = nullptr, *redo_ = nullptr, *copy_ = nullptr, *selectAll_ = nullptr;
};

}  // namespace tellurion::viewer
