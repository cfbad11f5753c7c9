#include "apps/viewer/layout.h"

#include <QBoxLayout>

#include "apps/viewer/appearance_panel.h"
#include "apps/viewer/console/console.h"
#include "apps/viewer/controls.h"
#include "apps/viewer/docks.h"
#include "apps/viewer/environment/environment_panel.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/value_slider.h"

namespace tellurion::viewer {
namespace {

constexpr int kLayersWidth = 232, kInspectorWidth = 300, kTableHeight = 230;

template <class Layout>
Layout* tight(QWidget* parent = nullptr) {
  auto* layout = new Layout(parent);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  return layout;
}

QWidget* mapWithTools(MainWindow& window, QWidget& banner) {
  const Editor& editor = window.editor();
  editor.toolBar()->setOrientation(Qt::Vertical);
  editor.optionStrip()->setMinimumWidth(1);  // Or a tool's options would widen the window.
  auto* centre = new QWidget;
  auto* row = tight<QHBoxLayout>(centre);
  auto* column = tight<QVBoxLayout>();
  column->addWidget(&banner);
  column->addWidget(editor.optionStrip());
  column->addWidget(&window.map(), 1);
  row->addWidget(editor.toolBar());
  row->addLayout(column, 1);
  return centre;
}

void addLayersDock(MainWindow& window) {
  Panels& panels = window.panels();
  auto* contents = new QWidget;
  auto* column = tight<QVBoxLayout>(contents);
  column->addWidget(&panels.layers, 1);
  column->addWidget(&panels.bookmarks);
  QList<QWidget*> buttons;
  for (QAction* action : panels.layers.mainActions()) buttons += iconButton(action);
  addDock(window, {"Layers", Qt::LeftDockWidgetArea, contents, "layers", "F5",
                   "Layers and bookmarks", buttons});
}

}  // namespace

void layOut(MainWindow& window, QWidget& banner) {
  Panels& panels = window.panels();
  window.setCentralWidget(mapWithTools(window, banner));
  window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  window.setContextMenuPolicy(Qt::PreventContextMenu);
  window.addToolBar(Qt::BottomToolBarArea, &panels.timeline);

  addLayersDock(window);
  QDockWidget* table = addDock(window, {"Table",
                                        Qt::BottomDockWidgetArea,
                                        &panels.table,
                                        "table-2",
                                        "F6",
                                        "The table of items",
                                        {panels.table.filters()}});
  addDock(window, {"Console",
                   Qt::BottomDockWidgetArea,
                   &window.console(),
                   "terminal",
                   "Ctrl+J",
                   "The Lua console, and the plan's scripts",
                   {window.console().controls()}});
  const Qt::DockWidgetArea right = Qt::RightDockWidgetArea;
  QDockWidget* inspector = addDock(window, {"Inspector", right, window.editor().inspector(),
                                            "panel-right", "F7", "The selection's properties"});
  addDock(window,
          {"Film", right, &panels.film, "camera", "F12", "Camera paths, orbits and chases"});
  addDock(window, {"Offline Area", right, &window.areaPanel(), "cloud-download", "F8",
                   "Fetch, pack or check an area for use offline"});
  addDock(window,
          {"Appearance", right, makeAppearancePanel(window.plan(), window.map(), &panels.aids),
           "sliders-horizontal", "F9", "Contours, grids, labels and light"});
  addDock(window, {"Environment", right, scrolling(&window.environmentPanel()), "sun", "Shift+F9",
                   "The time of day, the sea and the weather"});
  resetLayout(window);

  panels.table.view().addActions(window.editor().editActions());
  panels.table.view().setContextMenuPolicy(Qt::ActionsContextMenu);
  window.editor().onInspectorWanted = [inspector] { inspector->show(); };
  panels.layers.onList = [&panels, table](scene::Id layer) {
    table->show();
    panels.table.listLayer(layer);
  };
}

void resetLayout(MainWindow& window) {
  for (QDockWidget* dock : window.findChildren<QDockWidget*>()) dock->hide();
  for (const char* name : {"Layers", "Inspector"}) dockOf(window, name).show();
  window.panels().timeline.show();
  window.resizeDocks({&dockOf(window, "Layers"), &dockOf(window, "Inspector")},
                     {kLayersWidth, kInspectorWidth}, Qt::Horizontal);
  window.resizeDocks({&dockOf(window, "Table"), &dockOf(window, "Console")},
                     {kTableHeight, kTableHeight}, Qt::Vertical);
}

QDockWidget& dockOf(const MainWindow& window, const QString& name) {
  return *window.findChild<QDockWidget*>(name);
}

}  // namespace tellurion::viewer
