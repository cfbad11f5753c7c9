#pragma once

#include "apps/viewer/main_window.h"

namespace tellurion::viewer {

// Places the map, the tools, the docks and the timeline, as on a first run.
void layOut(MainWindow& window, QWidget& banner);

// Shows the docks that a first run has, at their first sizes.
void resetLayout(MainWindow& window);

// "Layers", "Table", "Profile", "Inspector", "Analysis", "Appearance" or "Offline Area".
QDockWidget& dockOf(const MainWindow& window, const QString& name);

}  // namespace tellurion::viewer
