#include "apps/viewer/analysis/analysis.h"

#include "apps/viewer/analysis/coverage_rings.h"
#include "apps/viewer/analysis/job_panel.h"
#include "apps/viewer/analysis/print_dialog.h"
#include "apps/viewer/analysis/sight_tool.h"
#include "apps/viewer/analysis/summits.h"
#include "apps/viewer/controls.h"
#include "apps/viewer/docks.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/tools/actions.h"
#include "apps/viewer/tools/tool_box.h"
#include "base/wire.h"
#include "engine/output_path.h"

namespace tellurion::viewer {
namespace {

namespace fs = std::filesystem;
using Kind = AreaRequest::Kind;

constexpr int kProfileHeight = 240;

}  // namespace

struct Analysis::Parts {
  using Writer = std::function<Result<>(const World&, const fs::path&, const ProgressSink&,
                                        const std::stop_token&)>;

  Parts(Desk ownDesk, Editor& ownEditor, Panels& ownPanels);
  ~Parts() {
    editor.onMenu = [](QMenu&, LatLon) {};
  }

  void addTools();
  void addCommands();
  void joinFiles();
  void extendMenu(QMenu& context, LatLon place);
  void showJobs(Kind kind, bool withRareSettings = false);
  void refresh();
  // Asks for a file, which is the plan's name and `ending` at first, and writes it on a worker.
  void save(const QString& title, const QString& ending, const QStringList& filters, Writer write);

  Desk desk;
  Editor& editor;
  Panels& panels;
  Terms terms;
  ProfilePanel profile{editor.canvas(), desk.workspace, terms};
  JobPanel jobs{desk, terms, [this](LatLon place) { return editor.positionText(place); }};
  JobStrip& climbing = desk.newJobStrip();
  QDockWidget *profileDock, *jobsDock;
  SightTool* sight = nullptr;  // The editor owns it.
  QMenu menu{"&Analysis", &desk.window};
  QAction *climb = nullptr, *print = nullptr;
  bool sized = false;
};

Analysis::Parts::Parts(Desk ownDesk, Editor& ownEditor, Panels& ownPanels)
    : desk(std::move(ownDesk)),
      editor(ownEditor),
      panels(ownPanels),
      profileDock(addDock(desk.window, {"Profile",
                                        Qt::BottomDockWidgetArea,
                                        &profile,
                                        "chart-area",
                                        "F3",
                                        "The profile of a line, a route or a track",
                                        {profile.controls()}})),
      jobsDock(addDock(desk.window, {"Analysis", Qt::RightDockWidgetArea, &jobs, "radio-tower",
                                     "F4", "Viewsheds, radio coverage and searched ground"})) {
  // A dock takes a size only while it shows.
  QObject::connect(profileDock->toggleViewAction(), &QAction::toggled, &profile, [this](bool on) {
    if (on && !std::exchange(sized, true))
      desk.window.resizeDocks({profileDock}, {kProfileHeight}, Qt::Vertical);
  });
  jobs.onTermsChange = [this] { refresh(); };
  profile.onTermsChange = [this] { jobs.refresh(); };
  profile.onOwnRadio = [this] { showJobs(Kind::kRadio, true); };
  editor.onMenu = [this](QMenu& context, LatLon place) { extendMenu(context, place); };
  addTools();
  addCommands();
  joinFiles();
}

void Analysis::Parts::addTools() {
  auto tool = std::make_unique<SightTool>(editor.canvas(), desk.workspace, terms, profile);
  sight = tool.get();
  sight->onOwnRadio = [this] { showJobs(Kind::kRadio, true); };
  sight->onRefresh = [this] { jobs.refresh(); };
  ToolBox& tools = editor.tools();
  tools.addSeparator();
  QAction* look = tools.add("Line of S&ight", "eye", "Shift+V",
                            "What an observer sees, or a radio link", std::move(tool));
  menu.addAction(look);
  menu.addAction(tools.add("Co&verage Ring", "radar", "Shift+O",
                           "A ring that is filled where its centre sees",
                           makeCoverageRingTool(editor.canvas())));
  QObject::connect(look, &QAction::toggled, &profile, [this](bool inHand) {
    profile.setLent(inHand);
    if (inHand) profileDock->show();
  });
  QObject::connect(profile.keepAction(), &QAction::triggered, &profile, [this] { sight->keep(); });
}

void Analysis::Parts::addCommands() {
  climb = makeAction(&menu, "Move to &Highest Ground", "mountain", {{"Shift+H"}},
                     [this] { moveToHighestGround(desk, terms, climbing); });
  withTip(climb, "Within the Snap distance, or else 250 m");
  const auto enable = [this] {
    const scene::Scene& scene = *desk.plan.scene();
    climb->setEnabled(std::ranges::any_of(*desk.plan.selection(), [&](scene::Id id) {
      return canClimb(scene, *findItem(scene, id));
    }));
  };
  desk.plan.listen(Plan::Topic::kSelection, &menu, enable);
  enable();
  editor.setLocationAction(climb);
  menu.addAction(climb);
  menu.addSeparator();
  addCommand(menu, "&Viewshed…", {}, [this] { showJobs(Kind::kViewshed); });
  addCommand(menu, "&Radio Coverage…", {}, [this] { showJobs(Kind::kRadio); });
  addCommand(menu, "&Searched Ground…", {}, [this] { showJobs(Kind::kSearched); });
  menu.addAction(jobs.saveAction());
  menu.addSeparator();
  menu.addAction(profileDock->toggleViewAction());
  menu.addAction(profile.saveAction());
  menu.addSeparator();
  addCommand(menu, "Use the &Built-in Earth", {}, [this] {
    terms.builtInEarth = !terms.builtInEarth;
    refresh();
  })->setCheckable(true);
}

void Analysis::Parts::joinFiles() {
  panels.file.onReplace = [this, others = panels.file.onReplace] {
    others();
    jobs.abandon();
    climbing.abandon();
  };
  QObject::connect(profile.saveAction(), &QAction::triggered, &profile, [this] {
    save("Save the Profile", " - profile.png", {"PNG (*.png)", "CSV (*.csv)"},
         [chart = profile.chart()](const World& world, const fs::path& file, auto&, auto&) {
           return writeChart(world, *chart, file);
         });
  });
  QObject::connect(jobs.saveAction(), &QAction::triggered, &jobs, [this] {
    QStringList filters{"GeoTIFF (*.tif *.tiff)", "Google Earth (*.kmz)",
                        "GeoJSON polygons (*.geojson)"};
    if (!jobs.table().empty()) filters += "The sectors' shares (*.csv)";
    save("Save the Result", " - " + QString::fromStdString(jobs.result()->title) + ".tif", filters,
         [result = jobs.result(), table = jobs.table()](const World& world, const fs::path& file,
                                                        auto&, auto&) {
           if (table.empty() || extensionOf(file) != ".csv")
             return writeResult(world, *result, file);
           return checkOutputPath(world, file, "a table", {".csv"}).and_then([&] {
             return writeFileAtomically(file, bytesIn(table));
           });
         });
  });
  print = makeAction(&menu, "Print Map S&heets…", "printer", {QKeySequence::Print}, [this] {
    desk.finishTyping();
    askPrint(desk, panels.file.name(), [this](const PrintRequest& request) {
      save("Print Map Sheets", ".pdf", {"PDF (*.pdf)"},
           [request](const World& world, const fs::path& file, auto& progress, auto& stop) {
             PrintRequest named = request;
             named.output = file;
             return printMap(world, named, progress, stop).map([](const PrintReport&) {});
           });
    });
  });
  print->setObjectName("Print Map Sheets");
}

void Analysis::Parts::save(const QString& title, const QString& ending, const QStringList& filters,
                           Writer write) {
  chooseOutput(&desk.window, title, panels.file.suggestedPath(ending), filters,
               [this, write = std::move(write)](const QString& path) {
                 const fs::path file = path.toStdString();
                 const QString name = file.filename().c_str();
                 panels.exporter.jobs().start(
                     "Writing " + name, "Nothing was written.",
                     [=, world = desk.workspace.world()](const ProgressSink& progress,
                                                         const std::stop_token& stop) {
                       return write(world, file, progress, stop).map([&] {
                         return JobStrip::Sequel([name] { return "Saved " + name; });
                       });
                     });
               });
}

// What was clicked is selected by now.
void Analysis::Parts::extendMenu(QMenu& context, LatLon place) {
  const scene::IdSet& selection = *desk.plan.selection();
  const scene::ItemPtr only =
      selection.size() == 1 ? findItem(*desk.plan.scene(), *selection.begin()) : nullptr;
  const bool ofEntity = only && !only->shape && editor.canvas().positionOf(*only).place == place;
  context.addAction(makeAction(&context, "Views&hed from Here", "eye", {}, [=, this] {
    if (!ofEntity) desk.plan.select({});
    if (!ofEntity) jobs.setPoint(place);
    showJobs(Kind::kViewshed);
    jobs.run();
  }));
  if (only && hasProfile(*only)) {
    context.addAction(makeAction(&context, "Show the Pro&file", "chart-area", {},
                                 [this] { profileDock->show(); }));
  }
  if (climb->isEnabled()) context.addAction(climb);
}

void Analysis::Parts::showJobs(Kind kind, bool withRareSettings) {
  jobs.turnTo(kind, withRareSettings);
  jobsDock->show();
}

void Analysis::Parts::refresh() {
  editor.refresh();
  profile.refresh();
}

Analysis::Analysis(const Desk& desk, Editor& editor, Panels& panels)
    : parts_(std::make_unique<Parts>(desk, editor, panels)) {}

Analysis::~Analysis() = default;

QMenu* Analysis::menu() const {
  return &parts_->menu;
}

QAction* Analysis::printAction() const {
  return parts_->print;
}

void Analysis::refresh() {
  parts_->refresh();
}

bool Analysis::idle() const {
  return parts_->sight->idle() && parts_->profile.idle() && parts_->jobs.idle();
}

}  // namespace tellurion::viewer
