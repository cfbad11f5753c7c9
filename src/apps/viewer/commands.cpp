#include "apps/viewer/commands.h"

#include <QActionGroup>
#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QToolBar>

#include "apps/viewer/appearance_panel.h"
#include "apps/viewer/dialogs.h"
#include "apps/viewer/readout_text.h"
#include "engine/example.h"

namespace tellurion::viewer {
namespace {

constexpr double kZoomPerKey = 0.5;

// `name` is for the menu, and without its marks for the toolbar.
QAction* addCommand(QMenu& menu, const QString& name, const QList<QKeySequence>& keys,
                    const Task& task) {
  QAction* action = menu.addAction(name);
  action->setIconText(action->iconText().remove("…"));
  action->setObjectName(action->iconText());
  action->setShortcuts(keys);
  QObject::connect(action, &QAction::triggered, action, task);
  return action;
}

void addToToolbar(QToolBar& toolbar, QAction* action, const QString& tip) {
  action->setToolTip(tip + " (" + action->shortcut().toString(QKeySequence::NativeText) + ")");
  toolbar.addAction(action);
}

// Qt starts each file dialog in the folder where the last one ended.
QFileDialog* fileDialog(MainWindow& window, const QString& title, const QString& filter) {
  auto* dialog = new QFileDialog(&window, title, {}, filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->resize(820, 520);
  return dialog;
}

void chooseInputs(MainWindow& window, QFileDialog::FileMode mode,
                  const std::function<void(std::vector<Input>)>& then) {
  const bool folder = mode == QFileDialog::Directory;
  QFileDialog* dialog =
      fileDialog(window, folder ? "Open Folder" : "Open Elevation or Imagery", {});
  dialog->setFileMode(mode);
  dialog->setOption(QFileDialog::ShowDirsOnly, folder);
  QObject::connect(dialog, &QDialog::accepted, &window, [dialog, then] {
    std::vector<Input> inputs;
    for (const QString& path : dialog->selectedFiles()) inputs.push_back({path.toStdString()});
    then(std::move(inputs));
  });
  dialog->open();
}

void choosePicturePath(MainWindow& window) {
  QFileDialog* dialog = fileDialog(window, "Save Picture", "PNG (*.png);;JPEG (*.jpg *.jpeg)");
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix("png");
  dialog->selectFile("tellurion.png");
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
    dialog->setDefaultSuffix(filter.startsWith("PNG") ? "png" : "jpg");
  });
  QObject::connect(dialog, &QFileDialog::fileSelected, &window, &MainWindow::savePicture);
  dialog->open();
}

void addFileMenu(MainWindow& window, QToolBar& toolbar) {
  QMenu& menu = *window.menuBar()->addMenu("&File");
  const auto open = [&](std::vector<Input> inputs) { window.open(std::move(inputs)); };
  const auto openWithOptions = [&window, open](std::vector<Input> inputs) {
    askInputOptions(&window, std::move(inputs), open);
  };
  QAction* openFiles = addCommand(menu, "&Open…", {QKeySequence::Open}, [&window, open] {
    chooseInputs(window, QFileDialog::ExistingFiles, open);
  });
  addToToolbar(toolbar, openFiles, "Add elevation or imagery, or drop it on the map");
  addCommand(menu, "Open &Folder…", {{"Ctrl+Shift+O"}},
             [&window, open] { chooseInputs(window, QFileDialog::Directory, open); });
  addCommand(menu, "Open &with Options…", {}, [&window, openWithOptions] {
    chooseInputs(window, QFileDialog::ExistingFiles, openWithOptions);
  });
  addCommand(menu, "Open the &Example", {}, [open] { open({{examplePath().string()}}); });
  addCommand(menu, "&Close All", {{"Ctrl+Shift+W"}}, [&] { window.closeAll(); });
  menu.addSeparator();
  addCommand(menu, "&Save Picture…", {QKeySequence::Save}, [&] { choosePicturePath(window); });
  menu.addSeparator();
  addCommand(menu, "&Quit", {{"Ctrl+Q"}}, [&] { window.close(); });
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
  auto* dock = new QDockWidget("Appearance");
  dock->setFeatures(QDockWidget::DockWidgetClosable);
  dock->setTitleBarWidget(new QWidget);  // The toolbar's button, just above, names and closes it.
  dock->setWidget(makeAppearancePanel(window.map()));
  window.addDockWidget(Qt::RightDockWidgetArea, dock);
  dock->hide();
  QAction* toggle = dock->toggleViewAction();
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
  addCommand(menu, "&Copy Position", {QKeySequence::Copy}, [&] {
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
  addFileMenu(window, toolbar);
  toolbar.addSeparator();

  QMenu& view = *window.menuBar()->addMenu("&View");
  Task showProjection = addProjections(window.map(), view, toolbar);
  view.addSeparator();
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
  addToToolbar(toolbar, appearance, "Light, exaggeration and quality");

  QMenu& help = *window.menuBar()->addMenu("&Help");
  addCommand(help, "&Controls", {Qt::Key_F1}, [&] { showControls(&window); });
  addCommand(help, "&About Tellurion", {}, [&] { showAbout(&window, window.map().deviceName()); });
  return showProjection;
}

}  // namespace tellurion::viewer
