#pragma once

#include "apps/viewer/main_window.h"

namespace tellurion::viewer {

// Gives the window its menus and toolbar. The result brings them up to date with the map.
Task addCommands(MainWindow& window);

}  // namespace tellurion::viewer
