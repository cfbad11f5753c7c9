#include "apps/viewer/commands.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QLineEdit>
#include <QMenuBar>
#include <QToolBar>

#include "apps/viewer/aids_controls.h"
#include "apps/viewer/appearance_panel.h"
#include "apps/viewer/controls.h"
#include "apps/viewer/dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/readout_text.h"
#include "engine/example.h"

namespace tellurion::viewer {
namespace {

constexpr double kZoomPerKey = 0.5;

void addToToolbar(QToolBar& toolbar, QAction* action, const QString& tip) {
  action->setToolTip(tip + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
  toolbar.addAction(action);
}

// The toolbar's buttons, just above, name and close a dock. Only one shows at a time.
QDockWidget* addDock(MainWindow& window, const QString& name, QWidget* contents) {
  auto* dock = new QDockWidget(name);
  dock->setFeatures(QDockWidget::DockWidgetClosable);
  dock->setTitleBarWidget(new QWidget);
  dock->setWidget(contents);
  window.addDockWidget(Qt::RightDockWidgetArea, dock);
  dock->hide();
  QObject::connect(dock->toggleViewAction(), &QAction::toggled, dock, [&window, dock](bool shown) {
    for (QDockWidget* other : window.findChildren<QDockWidget*>()) {
      if (shown && other != dock) other->hide();
    }
  });
  return dock;
}

QAction* addAreaDock(MainWindow& window, QMenu& menu) {
  AreaPanel* panel = &window.areaPanel();
  QDockWidget* dock = addDock(window, "Offline Area", panel);
  const auto show = [=](AreaPanel::Page page) {
    return [=] {
      panel->turnTo(page);
      dock->show();
    };
  };
  addCommand(menu, "Fetch an &Area…", {}, show(AreaPanel::kFetch));
  addCommand(menu, "&Pack What Is Open…", {{"Ctrl+P"}}, show(AreaPanel::kPack));
  addCommand(menu, "Chec&k a Pack…", {{"Ctrl+K"}}, show(AreaPanel::kCheck));
  dock->toggleViewAction()->setShortcut({"F8"});
  return dock->toggleViewAction();
}

void addStyleMenu(MainWindow& window, QMenu& view) {
  QMenu& menu = *view.addMenu("&Street Maps");
  auto* group = new QActionGroup(&menu);
  for (const auto& [name, style] : {std::pair("&Automatic", ""),
                                    {"&Light", "light"},
                                    {"&Dark", "dark"},
                                    {"&Over Imagery", "overlay"}}) {
    group
        ->addAction(
            addCommand(menu, name, {}, [&window, chosen = style] { window.setMapStyle(chosen); }))
        ->setCheckable(true);
  }
  group->actions().constFirst()->setChecked(true);
}

// Gives the action that shows and hides the area panel.
QAction* addFileMenu(MainWindow& window, QToolBar& toolbar) {
  QMenu& menu = *window.menuBar()->addMenu("&File");
  const auto open = [&](std::vector<Input> inputs) { window.open(std::move(inputs)); };
  const auto openWithOptions = [&window, open](std::vector<Input> inputs) {
    askInputOptions(&window, std::move(inputs), open);
  };
  QAction* openFiles = addCommand(menu, "&Open…", {QKeySequence::Open},
                                  [&window, open] { chooseFiles(&window, open); });
  addToToolbar(toolbar, openFiles,
               "Add elevation, imagery, maps or packs, or drop them on the map");
  addCommand(menu, "Open &Folder…", {{"Ctrl+Shift+O"}},
             [&window, open] { chooseFolder(&window, open); });
  addCommand(menu, "Open &URL…", {{"Ctrl+U"}}, [&window, open] { askUrl(&window, open); });
  addCommand(menu, "Open &with Options…", {},
             [&window, openWithOptions] { chooseFiles(&window, openWithOptions); });
  addCommand(menu, "Open the &Example", {}, [open] { open({{examplePath().string()}}); });
  addCommand(menu, "&Close All", {{"Ctrl+Shift+W"}}, [&] { window.closeAll(); });
  menu.addSeparator();
  QAction* area = addAreaDock(window, menu);
  menu.addSeparator();
  addCommand(menu, "&Save Picture…", {QKeySequence::Save}, [&] {
    chooseOutput(&window, "Save Picture", "tellurion.png", {"PNG (*.png)", "JPEG (*.jpg *.jpeg)"},
                 [&](const QString& path) { window.savePicture(path); });
  });
  menu.addSeparator();
  addCommand(menu, "&Quit", {{"Ctrl+Q"}}, [&] { window.close(); });
  return area;
}

Task addProjections(MapView& map, QMenu& menu, QToolBar& toolbar) {
  auto* group = new QActionGroup(&menu);
  const auto add = [&](const char* name, const char* key, Projection projection, const char* tip) {
    QAction* action = group->addAction(addCommand(
        menu, name, {{key}}, [&map, projection] { map.navigate().setProjection(projection); }));
    action->setCheckable(true);
    action->setIconText(QString(key) + "D");
    addToToolbar(toolbar, action, tip);
    return action;
  };
  QAction* globe = add("&3D Globe", "3", Projection::kPerspective, "The globe, in perspective");
  QAction* flat = add("&2D Map", "2", Projection::kMap, "A flat map, north up");
  return [=, &map] {
    (map.navigator().wanted().projection == Projection::kMap ? flat : globe)->setChecked(true);
  };
}

QAction* addAppearanceDock(MainWindow& window, QMenu& menu) {
  QAction* toggle = addDock(window, "Appearance",
                            makeAppearancePanel(window.map(), new AidsControls(window.plan())))
                        ->toggleViewAction();
  toggle->setShortcut({"F9"});
  menu.addAction(toggle);
  return toggle;
}

QLineEdit* makeGoToBox(MainWindow& window) {
  auto* box = new QLineEdit;
  box->setObjectName("goTo");
  box->setAccessibleName("Go to");
  box->setPlaceholderText("Go to a position, such as 47.26, 11.36");
  box->setToolTip(
      "Degrees (latitude first), degrees-minutes-seconds, MGRS, UTM,\n"
      "a British grid reference or a Maidenhead locator (Ctrl+L)");
  box->setMaximumWidth(420);
  QObject::connect(box, &QLineEdit::returnPressed, &window, [&window, box] {
    if (!box->text().trimmed().isEmpty()) window.goTo(box->text());
  });
  auto* leave = new QAction(box);
  leave->setShortcut(Qt::Key_Escape);
  leave->setShortcutContext(Qt::WidgetShortcut);
  QObject::connect(leave, &QAction::triggered, &window, [&window] { window.map().setFocus(); });
  box->QWidget::addAction(leave);
  return box;
}

void addGoMenu(MainWindow& window, QLineEdit* box) {
  QMenu& menu = *window.menuBar()->addMenu("&Go");
  MapView& map = window.map();
  const auto zoom = [&map](double factor) {
    return [&map, factor] { map.navigate().zoom(map.navigator().stage().centre(), factor); };
  };
  addCommand(menu, "Go to &Position", {{"Ctrl+L"}}, [box] {
    box->setFocus();
    box->selectAll();
  });
  addCommand(menu, "&Copy Position", {}, [&] {
    // From the menu, the cursor is not over the map.
    const auto reading = window.readout().reading();
    const LatLon centre = gazeOf(map.navigator().camera(), map.navigator().stage()).target.place;
    QApplication::clipboard()->setText(
        QString::fromStdString(positionText(reading ? reading->place : centre)));
  });
  menu.addSeparator();
  addCommand(menu, "Show What Is &Open", {Qt::Key_Home}, [&] { window.showInputs(); });
  addCommand(menu, "Show the Whole &Globe", {Qt::Key_G}, [&] { window.showGlobe(); });
  menu.addSeparator();
  addCommand(menu, "Zoom &In", {Qt::Key_Plus, Qt::Key_Equal, {"Ctrl++"}}, zoom(kZoomPerKey));
  addCommand(menu, "Zoom O&ut", {Qt::Key_Minus, {"Ctrl+-"}}, zoom(1 / kZoomPerKey));
  addCommand(menu, "&North Up", {Qt::Key_N}, [&] { map.navigate().faceNorth(); });
  addCommand(menu, "Look Straight &Down", {Qt::Key_U}, [&] { map.navigate().lookDown(); });
}

}  // namespace

Task addCommands(MainWindow& window) {
  QToolBar& toolbar = *window.addToolBar("Toolbar");
  toolbar.setMovable(false);
  toolbar.toggleViewAction()->setVisible(false);
  QAction* area = addFileMenu(window, toolbar);
  toolbar.addSeparator();

  window.menuBar()->addMenu("&Edit")->addActions(window.editor().editActions());
  window.menuBar()->addMenu("&Draw")->addActions(window.editor().toolActions());
  QMenu& view = *window.menuBar()->addMenu("&View");
  Task showProjection = addProjections(window.map(), view, toolbar);
  view.addSeparator();
  addStyleMenu(window, view);
  QAction* appearance = addAppearanceDock(window, view);
  addCommand(view, "&Full Screen", {Qt::Key_F11},
             [&] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });

  toolbar.addSeparator();
  QLineEdit* goTo = makeGoToBox(window);
  toolbar.addWidget(goTo);
  addGoMenu(window, goTo);
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  toolbar.addWidget(gap);
  addToToolbar(toolbar, area, "Fetch, pack or check an area for use offline");
  addToToolbar(toolbar, appearance, "Light, exaggeration and quality");

  QMenu& help = *window.menuBar()->addMenu("&Help");
  addCommand(help, "&Controls", {Qt::Key_F1}, [&] { showControls(&window); });
  addCommand(help, "&About Tellurion", {}, [&] { showAbout(&window, window.map().deviceName()); });
  return showProjection;
}

}  // namespace tellurion::viewer
