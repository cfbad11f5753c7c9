#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace tellurion::viewer {

// Adds a dock that stays where it is, under a title with `extras` and a button that closes it. Of
// the docks on one side, only one shows at a time. Its toggleViewAction has the icon and the keys.
struct DockSpec {
  QString name;
  Qt::DockWidgetArea area;
  QWidget* contents;
  const char *icon, *keys, *tip;
  QList<QWidget*> extras;
};
QDockWidget* addDock(QMainWindow& window, const DockSpec& spec);

}  // namespace tellurion::viewer
