#include "apps/viewer/files/file_menu.h"

#include <QDockWidget>
#include <QFileInfo>

#include "apps/viewer/console/console.h"
#include "apps/viewer/controls.h"
#include "apps/viewer/dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/icons.h"
#include "apps/viewer/layers/layer_places.h"
#include "apps/viewer/layout.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/start/start.h"
#include "apps/viewer/tools/node_tools.h"
#include "engine/example.h"

namespace tellurion::viewer {
namespace {

void fillRecent(QMenu& menu, PlanFile& file) {
  for (const QString& path : PlanFile::recentFiles()) {
    const QFileInfo info(path);
    addCommand(menu, plainMenuText(info.fileName()), {}, [&file, path] {
      file.open(path.toStdString());
    })->setToolTip(plainTip(path));
  }
  const bool any = !menu.isEmpty();
  menu.addSeparator();
  addCommand(menu, "&Clear the List", {}, PlanFile::clearRecentFiles)->setEnabled(any);
}

void addPlanCommands(QMenu& menu, MainWindow& window) {
  PlanFile& file = window.panels().file;
  const auto open = [&](std::vector<Input> inputs) { window.open(std::move(inputs)); };
  addCommand(
      menu, "&New Plan", {QKeySequence::New}, [&] { file.startNew(); }, "file-plus");
  withTip(addCommand(
              menu, "&Open…", {QKeySequence::Open},
              [&window, open] { chooseFiles(&window, "Open", Wanted::kAnything, open); },
              "folder-open"),
          "Open a plan, or add maps and tracks to this one");
  addLiveMenu(menu, "Open &Recent", [&](QMenu& recent) { fillRecent(recent, file); });
  QMenu& offered = *menu.addMenu("Open an E&xample");
  for (const Example& example : examples())
    addCommand(offered, example.caption, {}, [&] { window.start().open(example); });
  withTip(addCommand(
              menu, "&Save", {QKeySequence::Save}, [&] { file.save(); }, "save"),
          "Save the plan");
  addCommand(menu, "Save &As…", {{"Ctrl+Shift+S"}}, [&] { file.saveAs(); });
  withTip(addCommand(menu, "Save as &Bundle…", {}, [&] { file.saveAsBundle(); }),
          "Save the plan with its models, sounds and maps, as one file to pass on");
}

void addInputCommands(QMenu& menu, MainWindow& window) {
  const auto add = [&](std::vector<Input> inputs) {
    window.panels().importer.add(placeModels(window.editor().canvas(), std::move(inputs)));
  };
  const auto addAsMaps = [add](std::vector<Input> inputs) {
    for (Input& input : inputs) input.options.settings.emplace_back("map");
    add(std::move(inputs));
  };
  const auto addWithOptions = [&window, add](std::vector<Input> inputs) {
    askInputOptions(&window, std::move(inputs), add);
  };
  withTip(addCommand(
              menu, "&Import…", {{"Ctrl+I"}},
              [&window, add] { chooseFiles(&window, "Import", Wanted::kItems, add); }, "import"),
          "Import tracks, tables and other programs' plans, or drop them on the window");
  QMenu& maps = *menu.addMenu("Add &Map");
  addCommand(maps, "From &Files…", {{"Ctrl+Shift+O"}},
             [&window, addAsMaps] { chooseFiles(&window, "Add Maps", Wanted::kMaps, addAsMaps); });
  addCommand(maps, "From a F&older…", {}, [&window, add] { chooseFolder(&window, add); });
  addCommand(maps, "From a &URL…", {{"Ctrl+U"}}, [&window, add] { askUrl(&window, add); });
  addCommand(maps, "The &Example Region", {}, [add] { add({{examplePath().string()}}); });
  addCommand(menu, "Open &with Options…", {}, [&window, addWithOptions] {
    chooseFiles(&window, "Open with Options", Wanted::kAnything, addWithOptions);
  });
}

void addExportCommands(QMenu& file, MainWindow& window) {
  Plan& plan = window.plan();
  Panels& panels = window.panels();
  QMenu& menu = *file.addMenu(icon("upload"), "&Export");
  menu.menuAction()->setObjectName("Export");
  menu.menuAction()->setToolTip(
      "Export for Google Earth, a GPS, a GIS or a phone, or as a picture or a film");
  QAction* all = addCommand(menu, "&Everything…", {{"Ctrl+E"}}, [&] {
    window.editor().finishTyping();
    panels.exporter.exportItems(*plan.scene(), panels.file.suggestedPath({}));
  });
  QAction* selection = addCommand(menu, "The &Selection…", {{"Ctrl+Shift+E"}}, [&] {
    window.editor().finishTyping();
    panels.exporter.exportItems(partOf(*plan.scene(), *plan.selection()),
                                panels.file.suggestedPath(" - selection"));
  });
  menu.addAction(panels.layers.exportAction());
  menu.addSeparator();
  addCommand(
      menu, "The &Map as MBTiles…", {},
      [&] {
        panels.exporter.exportMap(panels.file.suggestedPath({}), window.areaPanel().box().area());
      },
      "map");
  addCommand(
      menu, "A &Picture…", {{"Ctrl+Shift+P"}},
      [&] { panels.exporter.exportPicture(panels.file.suggestedPath({})); }, "image");
  addCommand(
      menu, "A &Film…", {}, [&] { panels.film.onExport(); }, "camera");

  QObject::connect(&menu, &QMenu::aboutToShow, &menu, [&] { window.editor().finishTyping(); });
  const auto enable = [=, &plan] {
    all->setEnabled(countItems(*plan.scene()) > 0);
    selection->setEnabled(!plan.selection()->empty());
  };
  for (const auto topic : {Plan::Topic::kScene, Plan::Topic::kSelection})
    plan.listen(topic, &menu, enable);
  enable();
}

void addAreaCommands(QMenu& menu, MainWindow& window) {
  const auto show = [&window](AreaPanel::Page page) {
    return [&window, page] {
      window.areaPanel().turnTo(page);
      dockOf(window, "Offline Area").show();
    };
  };
  addCommand(menu, "&Fetch an Area…", {}, show(AreaPanel::kFetch), "cloud-download");
  addCommand(menu, "&Pack What Is Open…", {}, show(AreaPanel::kPack));
  addCommand(menu, "Chec&k a Pack…", {}, show(AreaPanel::kCheck));
}

}  // namespace

void fillFileMenu(QMenu& menu, MainWindow& window) {
  addPlanCommands(menu, window);
  menu.addSeparator();
  addInputCommands(menu, window);
  addCommand(
      menu, "R&un Script…", {}, [&] { window.console().askForScript(); }, "terminal");
  addExportCommands(menu, window);
  menu.addAction(window.analysis().printAction());
  menu.addSeparator();
  addAreaCommands(menu, window);
  menu.addSeparator();
  addCommand(menu, "&Quit", {{"Ctrl+Q"}}, [&] { window.close(); });
}

}  // namespace tellurion::viewer
