#include "apps/viewer/docks.h"

#include <QBoxLayout>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

QWidget* titleOf(QDockWidget* dock, const QList<QWidget*>& extras) {
  auto* title = new QWidget;
  auto* row = new QHBoxLayout(title);
  row->setContentsMargins(12, 5, 5, 5);
  row->setSpacing(0);
  row->addWidget(sectionLabel(dock->windowTitle()));
  row->addSpacing(12);
  row->addStretch();
  for (QWidget* extra : extras) row->addWidget(extra, 1);
  row->addSpacing(4);
  row->addWidget(iconButton("x", "Close " + dock->windowTitle(), [dock] { dock->hide(); }));
  return title;
}

}  // namespace

QDockWidget* addDock(QMainWindow& window, const DockSpec& spec) {
  auto* dock = new QDockWidget(spec.name);
  dock->setObjectName(spec.name);
  dock->setFeatures(QDockWidget::DockWidgetClosable);
  dock->setTitleBarWidget(titleOf(dock, spec.extras));
  dock->setWidget(spec.contents);
  window.addDockWidget(spec.area, dock);
  dock->hide();

  QAction* toggle = dock->toggleViewAction();
  toggle->setObjectName(spec.name);
  toggle->setIcon(icon(spec.icon));
  toggle->setIconVisibleInMenu(false);
  toggle->setShortcut({spec.keys});
  withTip(toggle, spec.tip);
  QObject::connect(toggle, &QAction::toggled, dock, [&window, dock, area = spec.area](bool shown) {
    for (QDockWidget* other : window.findChildren<QDockWidget*>()) {
      if (shown && other != dock && window.dockWidgetArea(other) == area) other->hide();
    }
  });
  return dock;
}

}  // namespace tellurion::viewer
