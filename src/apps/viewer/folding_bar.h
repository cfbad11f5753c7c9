#pragma once

#include <QToolBar>

namespace tellurion::viewer {

// While the bar is too narrow for them, the buttons after its last separator, but for the very
// last, give way to one that lists them in a menu.
void foldLastGroupWhenNarrow(QToolBar& bar, const QString& name);

}  // namespace tellurion::viewer
