#include "apps/viewer/space/space.h"

#include <QTemporaryDir>

#include "apps/viewer/controls.h"
#include "apps/viewer/docks.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/space/body_marker.h"
#include "apps/viewer/space/body_panel.h"
#include "apps/viewer/space/change_of_home.h"
#include "apps/viewer/space/passes_panel.h"
#include "apps/viewer/space/space_dialogs.h"
#include "apps/viewer/tools/tool_box.h"
#include "engine/fetch/fetch_elements.h"
#include "scene/edits.h"
#include "scene/orbit.h"
#include "scene/space.h"

namespace tellurion::viewer {
namespace {

scene::Space settingsOf(const scene::Scene& scene) {
  return scene.settings.space ? *scene.settings.space : scene::Space();
}

// Switched on, it shows wherever it helps.
std::optional<bool> automaticOrOff(bool on) {
  return on ? std::nullopt : std::optional(false);
}

}  // namespace

struct Space::Parts {
  Parts(Desk given, Editor& mapEditor, Panels& others);
  ~Parts();

  void addTrips();
  void addSwitches();
  void addDocks();
  void addSources();
  void guardTools();
  void showState();

  const Stage& stage() const { return desk.map.navigator().stage(); }
  // The selected body, or else the camera's.
  std::string subject() const {
    return marker.selected().empty() ? stage().body.name : marker.selected();
  }
  scene::ItemPtr selectedSatellite() const;
  void goHome();
  void toggleFollowing();
  void makeHome();
  void download(const Source& source, const std::string& group);

  Desk desk;
  Editor& editor;
  Panels& panels;
  QMenu menu{"&Space", &desk.window};
  BodyMarker marker;
  QAction *fly = nullptr, *moons = nullptr, *whole = nullptr, *back = nullptr;
  QAction *follow = nullptr, *adopt = nullptr;
  QList<QAction*> switches;
  BodyPanel* bodies = nullptr;
  PassesPanel* passes = nullptr;
  QDockWidget *bodiesDock = nullptr, *passesDock = nullptr;
  JobStrip& downloads;
  std::optional<QTemporaryDir> downloaded;
  std::optional<Camera> leftAt;  // The last still view near the plan's body.
  std::string lastBody;
};

Space::Parts::Parts(Desk given, Editor& mapEditor, Panels& others)
    : desk(std::move(given)),
      editor(mapEditor),
      panels(others),
      marker(desk.map),
      downloads(desk.newJobStrip()) {
  menu.setToolTipsVisible(true);
  addTrips();
  addSwitches();
  addDocks();
  addSources();
  guardTools();
  desk.pilot.onBody = [this](const std::string& name) { marker.select(name); };
  marker.onSelect = [this] { bodies->highlight(marker.selected()); };
  panels.file.onReplace = [this, rest = panels.file.onReplace] {
    rest();
    leftAt.reset();
    marker.select({});
  };
}

Space::Parts::~Parts() {
  delete passesDock;
  delete bodiesDock;
}

void Space::Parts::addTrips() {
  whole = addCommand(
      menu, "&Whole System", {{"Ctrl+Shift+G"}},
      [this] {
        if (const astro::CelestialBody* body = stage().celestial())
          desk.map.navigate().flyToBody(stage().system->starOf(*body).name,
                                        Navigator::Framing::kWithSatellites);
      },
      "orbit");
  withTip(whole, "Show the star and the orbits of its planets");
  fly = addCommand(menu, "F&ly to the Body", {}, [this] { desk.pilot.visitBody(subject()); });
  withTip(fly, "The selected one, on its sunlit side");
  moons = addCommand(menu, "Show Its &Moons", {}, [this] {
    desk.map.navigate().flyToBody(subject(), Navigator::Framing::kWithSatellites);
  });
  withTip(moons, "Show the orbits of what goes round the selected body");
  back = addCommand(
      menu, "&Back to Earth", {{"Ctrl+Home"}}, [this] { goHome(); }, "globe");
  withTip(back, "Return to the last view of the plan's own body");
  follow = addCommand(menu, "&Follow the Satellite", {{"Shift+Z"}}, [this] { toggleFollowing(); });
  withTip(follow, "Keep the selected satellite in the centre")->setCheckable(true);
  adopt = addCommand(menu, "Make This the &Plan's Body", {}, [this] { makeHome(); });
  withTip(adopt, "Draw, measure and analyse on the body that the camera is at");
  menu.addSeparator();
}

void Space::Parts::addSwitches() {
  using Change = void (*)(scene::Space&, bool);
  const auto add = [this](const char* name, const char* tip, Change change) {
    QAction* action = withTip(addCommand(menu, name, {}, [] {}), tip);
    action->setCheckable(true);
    QObject::connect(action, &QAction::triggered, action, [this, action, change](bool on) {
      scene::Space space = settingsOf(*desk.plan.scene());
      change(space, on);
      desk.plan.apply(editSettings(*desk.plan.scene(),
                                   [&](scene::Settings& settings) { settings.space = space; }),
                      (on ? "Show " : "Hide ") + action->iconText());
    });
    switches += action;
  };
  add("&Orbits", "Of planets and moons, once the camera is far enough to see them",
      [](scene::Space& space, bool on) { space.orbits = automaticOrOff(on); });
  add("&Names", "Of planets and moons, in space and at night",
      [](scene::Space& space, bool on) { space.labels = automaticOrOff(on); });
  add("&Ecliptic Grid", "The plane of the Earth's orbit, with distances from the Sun",
      [](scene::Space& space, bool on) { space.eclipticGrid = on; });
  const auto show = [this] {
    const scene::Space space = settingsOf(*desk.plan.scene());
    switches[0]->setChecked(space.orbits.value_or(true));
    switches[1]->setChecked(space.labels.value_or(true));
    switches[2]->setChecked(space.eclipticGrid);
  };
  show();
  desk.plan.listen(Plan::Topic::kScene, &menu, show);
  menu.addSeparator();
}

void Space::Parts::addDocks() {
  bodies = new BodyPanel({fly, moons, whole, back}, switches);
  bodies->onSelect = [this](const std::string& name) { marker.select(name); };
  bodies->onActivate = [this](const std::string& name) { desk.pilot.visitBody(name); };
  bodiesDock = addDock(desk.window, {"Solar System", Qt::RightDockWidgetArea, bodies, "orbit",
                                     "Shift+F7", "The planets and their moons"});
  passes = new PassesPanel(
      desk, [this](const QString& suffix) { return panels.file.suggestedPath(suffix); });
  passesDock = addDock(desk.window, {"Passes",
                                     Qt::BottomDockWidgetArea,
                                     passes,
                                     "satellite-dish",
                                     "Shift+F6",
                                     "When satellites pass over a site",
                                     {passes->controls()}});
  menu.addActions({bodiesDock->toggleViewAction(), passesDock->toggleViewAction()});
  menu.addSeparator();
  editor.onMenu = [this, rest = editor.onMenu](QMenu& context, LatLon place) {
    rest(context, place);
    if (satellitesOf(*desk.plan.scene()).empty()) return;
    addCommand(
        context, "Satellite Passes from Here", {},
        [this, place] {
          passesDock->show();
          passes->findFrom(editor.positionText(place));
        },
        "satellite-dish");
  };
}

void Space::Parts::addSources() {
  addCommand(
      menu, "&Get Current Satellites…", {},
      [this] {
        const Result<Catalogue> catalogue = loadCatalogue();
        if (!catalogue) return desk.banner.report(catalogue.error().message);
        if (catalogue->elementSources.empty())
          return desk.banner.report("The catalogue has no source of satellites' elements.");
        const Source& source = catalogue->elementSources.front();
        askSatelliteGroup(&desk.window, source,
                          [this, source](const std::string& group) { download(source, group); });
      },
      "satellite");
  addCommand(menu, "New P&rocedural World…", {}, [this] {
    askProceduralWorld(&desk.window,
                       [this](const std::string& input) { panels.importer.add({{input}}); });
  });
}

void Space::Parts::download(const Source& source, const std::string& group) {
  if (!downloaded) downloaded.emplace();
  if (!downloaded->isValid()) return desk.banner.report(downloaded->errorString().toStdString());
  // fetchElements refuses a group that is no plain name.
  const ElementsRequest request{source, group,
                                downloaded->path().toStdString() + "/" + group + ".csv"};
  downloads.start(
      "Getting satellites", "Nothing was added.",
      [this, request, warn = desk.warn](const ProgressSink&, const std::stop_token& stop) {
        return fetchElements(request, warn, stop).map([&](const FetchedElements&) {
          return JobStrip::Sequel([this, file = request.output] {
            panels.importer.add({{file.string()}});
            return QString();
          });
        });
      });
}

void Space::Parts::guardTools() {
  const QList<QAction*> tools = editor.toolBar()->actions();
  for (QAction* tool : tools.mid(1)) {
    QObject::connect(tool, &QAction::triggered, &menu, [this, tool] {
      if (!stage().away()) return;
      editor.tools().takeSelectTool();
      desk.banner.report(
          fmt::format(
              "{} works on {}, where the plan is, and the camera is at {}. An empty plan can "
              "move here: Space > Make This the Plan's Body.",
              tool->iconText().toStdString(), stage().home, stage().body.name),
          plainMenuText(back->iconText()), [this] { goHome(); });
    });
  }
}

scene::ItemPtr Space::Parts::selectedSatellite() const {
  const scene::IdSet& selection = *desk.plan.selection();
  scene::ItemPtr item =
      selection.size() == 1 ? findItem(*desk.plan.scene(), *selection.begin()) : nullptr;
  return item && item->orbit ? item : nullptr;
}

void Space::Parts::goHome() {
  desk.banner.hide();
  marker.select({});
  if (!leftAt) return desk.map.navigate().flyToBody(stage().home);
  desk.map.navigate().setProjection(Projection::kPerspective);
  desk.map.navigate().flyTo(*leftAt);
}

void Space::Parts::toggleFollowing() {
  if (desk.map.navigator().following()) {
    desk.map.navigate().stopFollowing();
  } else if (const scene::ItemPtr satellite = selectedSatellite()) {
    desk.pilot.visit(*desk.plan.scene(), *satellite, desk.plan.time());
  }
  showState();
}

void Space::Parts::makeHome() {
  const auto command = changeOfHome(*desk.plan.scene(), desk.workspace.world(), stage().body);
  if (!command) return desk.banner.report(command.error().message);
  desk.banner.hide();
  leftAt.reset();
  desk.plan.apply(*command, "Move the Plan to " + QString::fromStdString(stage().body.name));
}

void Space::Parts::showState() {
  const Navigator& navigator = desk.map.navigator();
  follow->setEnabled(navigator.following() || selectedSatellite());
  follow->setChecked(navigator.following());
  adopt->setEnabled(stage().away());
  const QString home = "Back to " + QString::fromStdString(stage().home);
  back->setIconText(home);
  back->setText("&" + plainMenuText(home));
  bodies->present(stage().system);
}

Space::Space(const Desk& desk, Editor& editor, Panels& panels)
    : parts_(std::make_unique<Parts>(desk, editor, panels)) {}

Space::~Space() = default;

QMenu* Space::menu() const {
  return &parts_->menu;
}

void Space::followFrame() {
  const Navigator& navigator = parts_->desk.map.navigator();
  const Stage& stage = navigator.stage();
  if (!stage.away() && !navigator.far() && !navigator.moving() && !navigator.following() &&
      navigator.camera().projection == Projection::kPerspective)
    parts_->leftAt = navigator.camera();
  const bool arrived = std::exchange(parts_->lastBody, stage.body.name) != stage.body.name;
  if (arrived && stage.away() && !parts_->editor.toolBar()->actions().constFirst()->isChecked())
    parts_->editor.tools().takeSelectTool();
  parts_->showState();
}

void Space::click(glm::dvec2 pixel) {
  parts_->marker.click(pixel);
}

const std::string& Space::selectedBody() const {
  return parts_->marker.selected();
}

}  // namespace tellurion::viewer
