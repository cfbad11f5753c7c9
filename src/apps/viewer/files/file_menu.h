#pragma once

#include <QMenu>

#include "apps/viewer/main_window.h"

namespace tellurion::viewer {

void fillFileMenu(QMenu& menu, MainWindow& window);

}  // namespace tellurion::viewer
