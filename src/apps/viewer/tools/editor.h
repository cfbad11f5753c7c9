#pragma once

#include <QAction>
#include <QToolBar>

#include "apps/viewer/map_input.h"
#include "apps/viewer/plan.h"
#include "geo/bounds.h"

namespace tellurion::viewer {

class Canvas;
class ToolBox;

// Editing on the map. It keeps the picture's scene, time, aids, selection, handles, captions and
// pulses in step with the plan. Destroy it before what it was given.
class Editor {
 public:
  Editor(Plan& plan, MapView& map, MapInput& input);
  ~Editor();

  // For the window to place. The editor destroys them.
  QToolBar* toolBar() const;
  QWidget* optionStrip() const;  // One line, of a fixed height: the tool's options and its hint.
  QWidget* inspector() const;    // It turns into the symbol palette while entities are laid down.

  // For adding tools.
  Canvas& canvas() const;
  ToolBox& tools() const;
  // The inspector offers it under an item's location, while it is enabled.
  void setLocationAction(QAction* action);
  // The pulse follows the entity.
  void pulseFrom(const scene::Item& entity);
  // Call it after each frame.
  void followFrame();
  // May add to the right-click menu, which is for that place.
  std::function<void(QMenu&, LatLon)> onMenu = [](QMenu&, LatLon) {};

  // The Edit menu, separators included.
  QList<QAction*> editActions() const;
  // One for each tool, separators included.
  QList<QAction*> toolActions() const;

  // Asks for the camera to show an area.
  std::function<void(const Bounds&)> onFrameWanted = [](const Bounds&) {};
  // Asks for the inspector to be shown, if it is hidden.
  Task onInspectorWanted = [] {};
  // A short confirmation, for the status bar.
  std::function<void(const QString&)> onMessage = [](const QString&) {};
  // Writes a position in the form that the user has chosen. Call refresh() when that, or a
  // tool's option, changes.
  std::function<QString(LatLon)> positionText;
  void refresh();

  // Enters what is typed in the inspector. Call it before the plan is saved or replaced.
  void finishTyping();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tellurion::viewer
