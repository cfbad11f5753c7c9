#include "apps/viewer/main_window.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QDropEvent>
#include <QKeyEvent>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>

#include <algorithm>

#include "apps/viewer/commands.h"
#include "apps/viewer/console/console.h"
#include "apps/viewer/environment/environment_panel.h"
#include "apps/viewer/layout.h"
#include "apps/viewer/live/live_desk.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/preferences.h"
#include "apps/viewer/replay/replay_desk.h"
#include "apps/viewer/space/space.h"
#include "apps/viewer/start/start.h"
#include "apps/viewer/tools/canvas.h"
#include "apps/viewer/tools/node_tools.h"
#include "engine/bundle/scene_files.h"
#include "engine/example.h"
#include "engine/scene_camera.h"

namespace tellurion::viewer {
namespace {

constexpr std::chrono::seconds kMessageTime{5};
constexpr const char* kLimited =
    "A view had more detail than the graphics memory holds, so parts of it were drawn coarser. A "
    "smaller window avoids this.";

bool isPlanFile(const std::string& name) {
  return holdsScene(name);
}

// With other inputs, the plan is no longer what its file holds.
std::filesystem::path planFileOf(const ViewArguments& arguments) {
  return arguments.inputs.size() == 1 && isPlanFile(arguments.inputs[0]) ? arguments.inputs[0] : "";
}

scene::Scene startingScene(const ViewArguments& arguments, const OpenedView& opened) {
  scene::Scene scene = *opened.picture.scene;
  if (std::ranges::any_of(arguments.inputs, isPlanFile)) return scene;
  const scene::Settings fresh = newPlanSettings();
  scene.settings.aids.placeNames = fresh.aids.placeNames;
  if (scene.settings.epoch == scene::Time()) scene.settings.epoch = fresh.epoch;
  return scene;
}

// Links to the web are left out: nothing goes on the network.
std::vector<Input> filesIn(const QMimeData& dropped) {
  std::vector<Input> inputs;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) inputs.push_back({url.toLocalFile().toStdString()});
  }
  return inputs;
}

bool isLive(const ViewArguments& arguments) {
  return !arguments.server.empty() || !arguments.feeds.empty();
}

}  // namespace

Result<std::unique_ptr<MainWindow>> MainWindow::create(Graphics& graphics, ViewArguments arguments,
                                                       const WarningSink& warn) {
  if (arguments.inputs.empty() && arguments.inputOptions.body.empty() && !isLive(arguments)) {
    arguments.inputs = {firstExamplePlan().string()};
    arguments.inputOptions = {.builtInEarth = arguments.inputOptions.builtInEarth};
  }
  // Made first, since opening may warn.
  auto warnings = std::make_unique<WarningButton>(warn);
  auto opened = openView(arguments, Purpose::kEditing, warnings->sink());
  if (!opened) return failure(opened);
  std::unique_ptr<MainWindow> window(
      new MainWindow(graphics, arguments, *opened, warnings.release()));
  window->replay_->start(arguments);
  return window->live_->start(arguments).map([&] { return std::move(window); });
}

MainWindow::MainWindow(Graphics& graphics, const ViewArguments& arguments, const OpenedView& opened,
                       WarningButton* warnings)
    : warn_(warnings->sink()),
      plan_(startingScene(arguments, opened)),
      workspace_(plan_, opened.world, {.builtInEarth = arguments.inputOptions.builtInEarth}, warn_),
      map_(new MapView(graphics, opened.world, opened.camera, opened.picture)),
      input_(*map_),
      editor_(plan_, *map_, input_),
      pilot_(*map_, workspace_),
      readout_(new Readout(*map_, opened.world, warn_)),
      areaPanel_(new AreaPanel(*map_, workspace_, warn_)) {
  message_->setObjectName("message");
  message_->setTextFormat(Qt::PlainText);
  message_->setMinimumWidth(1);
  message_->setForegroundRole(QPalette::Link);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(readout_, 1);
  statusBar()->addPermanentWidget(message_);
  say({});
  const Desk desk{
      *this,
      plan_,
      *map_,
      workspace_,
      pilot_,
      *banner_,
      warn_,
      [this] {
        editor_.finishTyping();
        console_->applyEdit();
      },
      [this]() -> JobStrip& { return addJobStrip(); },
      [this] {
        return std::filesystem::path(panels_->file.suggestedPath({}).toStdString()).parent_path();
      },
      [this] { return console_->player().newPlayback(); }};
  panels_ = std::make_unique<Panels>(desk, planFileOf(arguments));
  editor_.canvas().jobs = &addJobStrip();
  plan_.listen(Plan::Topic::kBeforeReset, this, [this] { editor_.canvas().jobs->abandon(); });
  environmentPanel_ = new EnvironmentPanel(desk);
  console_ = new Console(desk);
  statusBar()->addPermanentWidget(warnings);
  setAcceptDrops(true);

  for (const std::string& file : arguments.placeFiles)
    panels_->places.addForThisRun(QString::fromStdString(file));
  layOut(*this, *banner_);
  analysis_ = std::make_unique<Analysis>(desk, editor_, *panels_);
  space_ = std::make_unique<Space>(desk, editor_, *panels_);
  live_ = new LiveDesk(desk, editor_, *panels_);
  replay_ = new ReplayDesk(desk, *panels_, *live_);
  start_ = std::make_unique<Start>(*this, desk);
  connectParts();
  connectConsole(arguments);
  showFaults();
  map_->setFocus();

  const QSettings remembered = preferences();
  restoreState(remembered.value("layout").toByteArray());
  start_->begin(/*greets=*/!isLive(arguments));
  if (arguments.size != ViewArguments().size ||
      !restoreGeometry(remembered.value("geometry").toByteArray())) {
    mapSize_ = {arguments.size.x, arguments.size.y};
    resize(screen()->availableSize());
  }
}

// The parts signal as they are taken apart, and the panel uses the workspace and the map.
MainWindow::~MainWindow() {
  for (QObject* part : findChildren<QObject*>()) part->blockSignals(true);
  delete replay_;
  delete live_;
  delete console_;
  delete areaPanel_;
  delete environmentPanel_;
}

void MainWindow::connectParts() {
  const Task showProjection = addCommands(*this);
  map_->setWarningSink(warn_);
  map_->onFrame = [this, showProjection] {
    readout_->refresh();
    editor_.followFrame();
    space_->followFrame();
    live_->followFrame();
    start_->followFrame();
    showProjection();
    environmentPanel_->followView();
    panels_->aids.showDrawnInterval(map_->lastFrame().contourMetres);
    if (map_->lastFrame().limited) warn_(kLimited);
  };
  map_->onFailure = plan_.onRefusal = pilot_.onFailure =
      workspace_.onFailure = [this](const Error& error) { banner_->report(error.message); };
  input_.onHover = [this](auto pixel) { readout_->setCursorPixel(pixel); };
  editor_.onFrameWanted = [this](const Bounds& items) { pilot_.frame(withMargin(items)); };
  areaPanel_->onTyped = [this](const Bounds& area) { pilot_.frame(area); };
  editor_.onMessage = [this](const QString& text) { say(text); };
  editor_.positionText = [this](LatLon place) { return readout_->textOf(place); };
  readout_->onFormChange = [this] { editor_.refresh(); };
  areaPanel_->onMade = [this](const std::string& file) { open({{file}}); };
  workspace_.onStart = [this] { map_->setActivity("Opening maps"); };
  workspace_.onChange = [this] { showWorld(); };
  connect(&messageTimer_, &QTimer::timeout, this, [this] { say({}); });
}

void MainWindow::connectConsole(const ViewArguments& arguments) {
  ScriptPlayer& player = console_->player();
  console_->onWanted = [this] { dockOf(*this, "Console").show(); };
  player.onScene = [this](const script::Session::State& state) {
    editor_.canvas().showScripted(state.scene);
    panels_->timeline.followScripted(state.scene, state.furthestTimer);
  };
  input_.onClick = [this](glm::dvec2 pixel) {
    space_->click(pixel);
    live_->click(pixel);
    if (const auto place = editor_.canvas().placeAt(pixel)) console_->click({*place});
  };
  panels_->file.onReplace = [&player, others = panels_->file.onReplace] {
    others();
    player.expectAnotherPlan();
  };
  arguments.runsScripts ? player.setTrusted(arguments.trustsScripts) : player.stop();
}

JobStrip& MainWindow::addJobStrip() {
  JobStrip& strip =
      *jobs_.emplace_back(std::make_unique<JobStrip>([this](const QString& outcome, bool failed) {
        if (failed) {
          closing_ = false;
          banner_->report(outcome.toStdString());
        } else if (!outcome.isEmpty()) {
          say(outcome);
        }
      }));
  strip.onChange = [this, &strip] {
    if (!strip.running() && std::exchange(closing_, false))
      QTimer::singleShot(0, this, &QWidget::close);
  };
  statusBar()->addPermanentWidget(&strip);
  return strip;
}

// Not by showMessage, which would hide the readout.
void MainWindow::say(const QString& text) {
  message_->setText(fontMetrics().elidedText(text, Qt::ElideMiddle, width() / 3));
  message_->setVisible(!text.isEmpty());
  text.isEmpty() ? messageTimer_.stop() : messageTimer_.start(kMessageTime);
}

void MainWindow::open(std::vector<Input> inputs) {
  if (inputs.size() == 1 && isPlanFile(inputs[0].name)) return panels_->file.open(inputs[0].name);
  const auto recording = std::ranges::find_if(inputs, feeds::isRecording, &Input::name);
  if (recording != inputs.end()) {
    replay_->replaying().open(recording->name);
    if (inputs.size() > 1) warn_("A recording opens alone. Add the maps once it is open.");
    return;
  }
  if (!inputs.empty()) start_->giveWay();
  panels_->importer.add(placeModels(editor_.canvas(), std::move(inputs)));
}

void MainWindow::showWorld() {
  map_->setActivity({});
  map_->setWorld(workspace_.world());
  readout_->setWorld(map_->world());
  areaPanel_->refresh();
  analysis_->refresh();
  panels_->places.indexMaps();
  showFaults();
}

void MainWindow::showFaults() {
  const scene::IdSet known = std::exchange(faulty_, {});
  std::map<scene::Id, QString> faults;
  std::vector<std::string> news;
  for (const auto& [layer, error] : workspace_.world().unopened) {
    faulty_.insert(layer);
    faults[layer] = QString::fromStdString(error.message);
    if (!known.contains(layer)) news.push_back(error.message);
  }
  panels_->layers.tree().setFaults(std::move(faults));
  if (news.empty()) return;
  banner_->notify(
      "Some maps of this plan cannot be shown. Their layers are kept: use Layer > Find the Map's "
      "File.",
      news);
}

bool MainWindow::idle() const {
  return !workspace_.opening() && pilot_.idle() &&
         std::ranges::none_of(jobs_, &JobStrip::running) && panels_->search.idle() &&
         panels_->table.idle() && panels_->film.idle() && areaPanel_->idle() && console_->idle() &&
         analysis_->idle() && map_->settled();
}

bool MainWindow::event(QEvent* event) {
  // Space plays the timeline, unless a button has the focus.
  if (event->type() == QEvent::ShortcutOverride &&
      static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
      qobject_cast<QAbstractButton*>(focusWidget())) {
    event->accept();
    return true;
  }
  return QMainWindow::event(event);
}

// The size that was asked for is the map's, and only now are the sizes around it known.
void MainWindow::showEvent(QShowEvent* /*event*/) {
  if (const auto wanted = std::exchange(mapSize_, {})) {
    resize((size() + *wanted - map_->size()).boundedTo(screen()->availableSize()));
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  closing_ = panels_->file.busy() || panels_->exporter.busy();
  if (panels_->exporter.busy()) say("Closing once the export ends");
  event->setAccepted(!closing_ && panels_->file.mayClose());
  if (!event->isAccepted()) return;
  QSettings remembered = preferences();
  remembered.setValue("geometry", saveGeometry());
  remembered.setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (filesIn(*event->mimeData()).empty()) return;
  // Never a move, after which a file manager may delete the original.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  const QPoint point = map_->mapFrom(this, event->position().toPoint());
  open(placeModels(
      editor_.canvas(), filesIn(*event->mimeData()),
      map_->rect().contains(point) ? std::optional(map_->pixelAt(point)) : std::nullopt));
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

}  // namespace tellurion::viewer
