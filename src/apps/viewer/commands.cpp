#include "apps/viewer/commands.h"

#include <QActionGroup>
#include <QDockWidget>
#include <QMenuBar>

#include "apps/viewer/controls.h"
#include "apps/viewer/dialogs.h"
#include "apps/viewer/files/file_menu.h"
#include "apps/viewer/folding_bar.h"
#include "apps/viewer/layout.h"
#include "apps/viewer/live/live_desk.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/space/space.h"
#include "apps/viewer/theme.h"

namespace tellurion::viewer {
namespace {

constexpr double kZoomPerKey = 0.5;

// The first is checked.
QList<QAction*> addChoices(QMenu& menu, const std::vector<std::pair<const char*, Task>>& choices) {
  auto* group = new QActionGroup(&menu);
  for (const auto& [name, task] : choices)
    group->addAction(addCommand(menu, name, {}, task))->setCheckable(true);
  group->actions().constFirst()->setChecked(true);
  return group->actions();
}

Task addProjections(QMenu& menu, MapView& map) {
  const auto use = [&map](Projection projection) {
    return [&map, projection] { map.navigate().setProjection(projection); };
  };
  const QList<QAction*> both = addChoices(
      menu, {{"&3D Globe", use(Projection::kPerspective)}, {"&2D Map", use(Projection::kMap)}});
  for (QAction* action : both) {
    action->setIconText(action->iconText().left(2));
    action->setShortcut(action->iconText().left(1));
  }
  withTip(both[0], "The globe, in perspective");
  withTip(both[1], "A flat map, north up");
  return [both, &map] {
    both[map.navigator().wanted().projection == Projection::kMap ? 1 : 0]->setChecked(true);
  };
}

void fillViewMenu(QMenu& menu, MainWindow& window) {
  menu.addSeparator();
  menu.addActions(window.panels().aids.menuActions());
  const auto style = [&window](const char* name) {
    return [&window, name] { window.workspace().setMapStyle(name); };
  };
  addChoices(*menu.addMenu("&Street Maps"), {{"&Automatic", style("")},
                                             {"&Light", style("light")},
                                             {"&Dark", style("dark")},
                                             {"&Over Imagery", style("overlay")}});
  menu.addSeparator();
  for (const char* name : {"Start", "Layers", "Live", "Table", "Console", "Profile", "Inspector",
                           "Analysis", "Film", "Offline Area", "Appearance", "Environment"}) {
    menu.addAction(dockOf(window, name).toggleViewAction());
  }
  menu.addAction(window.panels().timeline.toggleViewAction());
  addCommand(menu, "&Reset the Layout", {}, [&] { resetLayout(window); });
  menu.addSeparator();
  QAction* light = addCommand(menu, "Light &Theme", {}, [] { theme::setLight(!theme::isLight()); });
  light->setCheckable(true);
  light->setChecked(theme::isLight());
  addCommand(menu, "&Full Screen", {Qt::Key_F11},
             [&] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
}

void fillGoMenu(QMenu& menu, MainWindow& window) {
  MapView& map = window.map();
  Panels& panels = window.panels();
  const auto zoom = [&map](double factor) {
    return [&map, factor] { map.navigate().zoom(map.navigator().stage().centre(), factor); };
  };
  addCommand(
      menu, "&Search", {{"Ctrl+K"}, {"Ctrl+F"}, {"Ctrl+L"}},
      [&] {
        panels.search.setFocus();
        panels.search.selectAll();
      },
      "search");
  addLiveMenu(menu, "&Place Lists", [&](QMenu& lists) { panels.places.fill(lists); });
  menu.addMenu(panels.bookmarks.menu());
  menu.addSeparator();
  withTip(addCommand(
              menu, "Show the &Whole Plan", {Qt::Key_Home},
              [&] { window.pilot().frame(*window.plan().scene(), window.plan().time()); }, "scan"),
          "Show the whole plan");
  addCommand(
      menu, "Show the Whole &Globe", {Qt::Key_G}, [&] { map.navigate().showWholeBody(); }, "globe");
  menu.addSeparator();
  addCommand(menu, "Zoom &In", {Qt::Key_Plus, Qt::Key_Equal, {"Ctrl++"}}, zoom(kZoomPerKey));
  addCommand(menu, "Zoom O&ut", {Qt::Key_Minus, {"Ctrl+-"}}, zoom(1 / kZoomPerKey));
  addCommand(menu, "&North Up", {Qt::Key_N}, [&] { map.navigate().faceNorth(); });
  addCommand(menu, "Look Straight &Down", {Qt::Key_U}, [&] { map.navigate().lookDown(); });
}

// It repeats commands of the menus.
void addToolbar(MainWindow& window) {
  QToolBar& toolbar = *window.addToolBar("Toolbar");
  toolbar.setObjectName("mainBar");
  toolbar.setMovable(false);
  const auto add = [&](std::initializer_list<const char*> names) {
    for (const char* name : names) toolbar.addAction(window.findChild<QAction*>(name));
  };
  add({"Layers", "Live"});
  toolbar.addSeparator();
  add({"Open", "Save", "Import", "Export"});
  static_cast<QToolButton*>(toolbar.widgetForAction(toolbar.actions().constLast()))
      ->setPopupMode(QToolButton::InstantPopup);
  toolbar.addSeparator();
  toolbar.addActions(window.editor().editActions().mid(0, 2));  // Undo and redo.
  toolbar.addWidget(stretch());
  toolbar.addWidget(&window.panels().search);
  toolbar.addWidget(stretch());
  add({"3D Globe", "2D Map", "Show the Whole Plan", "Add Bookmark"});
  toolbar.addSeparator();
  add({"Table", "Console", "Profile", "Analysis", "Film", "Offline Area", "Appearance",
       "Environment", "Solar System", "Inspector"});
  foldLastGroupWhenNarrow(toolbar, "Panels");
}

}  // namespace

Task addCommands(MainWindow& window) {
  QMenuBar& bar = *window.menuBar();
  Panels& panels = window.panels();
  fillFileMenu(*bar.addMenu("&File"), window);
  bar.addMenu("&Edit")->addActions(window.editor().editActions());
  QMenu& view = *bar.addMenu("&View");
  Task showProjection = addProjections(view, window.map());
  fillViewMenu(view, window);
  bar.addMenu(panels.layers.menu());
  bar.addMenu("&Draw")->addActions(window.editor().toolActions());
  bar.addMenu(window.analysis().menu());
  fillGoMenu(*bar.addMenu("&Go"), window);
  bar.addMenu(window.space().menu());
  bar.addMenu(panels.timeline.menu());
  bar.addMenu(window.live().menu());
  QMenu& help = *bar.addMenu("&Help");
  addCommand(help, "&Controls", {Qt::Key_F1}, [&] { showControls(&window); });
  addCommand(help, "&About Tellurion", {}, [&] { showAbout(&window, window.map().deviceName()); });
  addToolbar(window);
  return showProjection;
}

}  // namespace tellurion::viewer
