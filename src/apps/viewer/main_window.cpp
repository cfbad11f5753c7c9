#include "apps/viewer/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>

#include <algorithm>

#include "apps/viewer/commands.h"
#include "apps/viewer/dialogs.h"
#include "engine/example.h"
#include "engine/positions.h"
#include "engine/render_job.h"

namespace tellurion::viewer {
namespace {

// Going to a position keeps the present distance from the ground, within these.
constexpr double kNearestArrival = 1500;
constexpr double kFarthestArrival = 20000;
constexpr std::size_t kRefusalsShown = 3;
constexpr const char* kLimited =
    "A view had more detail than the graphics memory holds, so parts of it were drawn coarser. A "
    "smaller window avoids this.";

std::vector<Input> inputsOf(const ViewArguments& arguments) {
  std::vector<Input> inputs;
  inputs.reserve(arguments.inputs.size());
  for (const std::string& name : arguments.inputs) inputs.push_back({name, arguments.inputOptions});
  return inputs;
}

// Links to the web are left out: nothing goes on the network.
std::vector<Input> filesIn(const QMimeData& dropped) {
  std::vector<Input> inputs;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) inputs.push_back({url.toLocalFile().toStdString()});
  }
  return inputs;
}

void useExample(ViewArguments& arguments) {
  arguments.inputs = {examplePath().string()};
  arguments.inputOptions = {.builtInEarth = arguments.inputOptions.builtInEarth};
  const CameraRequest asked = arguments.camera;
  if (asked.at || asked.lookAt || asked.altitude || asked.range || asked.heading || asked.pitch ||
      asked.projection == Projection::kMap) {
    return;
  }
  arguments.camera = exampleCamera();
  arguments.camera.fov = asked.fov;
  arguments.camera.roll = asked.roll;
}

}  // namespace

Result<std::unique_ptr<MainWindow>> MainWindow::create(Graphics& graphics, ViewArguments arguments,
                                                       const WarningSink& warn) {
  if (arguments.inputs.empty()) useExample(arguments);
  // Made first, since opening may warn.
  auto warnings = std::make_unique<WarningButton>(warn);
  const auto world = openWorld(arguments.inputs, arguments.inputOptions, warnings->sink());
  if (!world) return failure(world);
  const auto camera =
      resolveCamera(*world, arguments.camera, arguments.size, arguments.picture.exaggeration);
  if (!camera) return failure(camera);
  return std::unique_ptr<MainWindow>(
      new MainWindow(graphics, arguments, *world, *camera, warnings.release()));
}

MainWindow::MainWindow(Graphics& graphics, const ViewArguments& arguments, const World& world,
                       const Camera& camera, WarningButton* warnings)
    : warn_(warnings->sink()),
      workspace_(world, inputsOf(arguments), arguments.inputOptions.builtInEarth, warn_),
      map_(new MapView(graphics, world, camera, arguments.picture)),
      input_(*map_),
      editor_(plan_, *map_, input_),
      banner_(new ErrorBanner),
      readout_(new Readout(*map_, world, warn_)),
      areaPanel_(new AreaPanel(*map_, workspace_, warn_)) {
  setCentralWidget(new QWidget);
  auto* column = new QVBoxLayout(centralWidget());
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(banner_);
  column->addWidget(map_, 1);
  statusBar()->setSizeGripEnabled(false);
  statusBar()->addWidget(readout_, 1);
  statusBar()->addPermanentWidget(warnings);
  setAcceptDrops(true);

  const Task showProjection = addCommands(*this);
  map_->onFrame = [this, showProjection] {
    readout_->refresh();
    showProjection();
    if (map_->lastFrame().limited) warn_(kLimited);
  };
  map_->onFailure = [this](const Error& error) { banner_->report(error.message); };
  plan_.onRefusal = map_->onFailure;
  editor_.onFrameWanted = [this](const Bounds& area) { frame(area); };
  input_.onHover = [this](auto pixel) { readout_->setCursorPixel(pixel); };
  areaPanel_->onMade = [this](const std::string& file) { open({{file}}); };
  areaPanel_->onTyped = [this](const Bounds& area) { frame(area); };
  workspace_.onChange = [this](const Workspace::Change& change) { applyChange(change); };

  showInputNames();
  map_->setFocus();
  // The size that was asked for is the map's.
  const int bars = sizeHint().height() - centralWidget()->sizeHint().height();
  resize(QSize(arguments.size.x, arguments.size.y + bars).boundedTo(screen()->availableSize()));
}

// The panel uses the workspace and the map, so it goes first.
MainWindow::~MainWindow() {
  delete areaPanel_;
}

void MainWindow::open(std::vector<Input> inputs) {
  if (inputs.empty()) return;
  banner_->hide();
  workspace_.add(std::move(inputs));
  showActivity();
}

void MainWindow::closeAll() {
  banner_->hide();
  workspace_.closeAll();
}

void MainWindow::setMapStyle(const std::string& style) {
  workspace_.setMapStyle(style);
}

void MainWindow::applyChange(const Workspace::Change& change) {
  if (change.added || change.refusals.empty()) {
    map_->setWorld(workspace_.world());
    readout_->setWorld(workspace_.world());
    areaPanel_->refresh();
    showInputNames();
  }
  if (change.added) frame(*change.added);
  if (!change.refusals.empty()) reportRefusals(change.refusals);
  showActivity();
}

void MainWindow::reportRefusals(const std::vector<Refusal>& refusals) {
  std::string text;
  std::vector<Input> lacking;
  for (std::size_t i = 0; i < refusals.size(); ++i) {
    const auto& [input, error] = refusals[i];
    if (i < kRefusalsShown) {
      text += (i == 0 ? "" : "\n") + withoutOptions(error.message);
    } else {
      warn_(error.message);
    }
    if (namesOptions(error.message) && !input.name.empty()) lacking.push_back(input);
  }
  if (refusals.size() > kRefusalsShown) {
    text +=
        fmt::format("\n{} more are listed with the warnings.", refusals.size() - kRefusalsShown);
  }
  const Task retry = [this, lacking] {
    askInputOptions(this, lacking, [this](std::vector<Input> inputs) { open(std::move(inputs)); });
  };
  banner_->report(text, "Open with Options…", lacking.empty() ? nullptr : retry);
}

void MainWindow::showInputNames() {
  const std::vector<Input>& inputs = workspace_.inputs();
  setWindowTitle(inputs.empty() ? "Tellurion" : shortName(inputs) + " – Tellurion");
}

void MainWindow::showActivity() {
  const std::vector<Input>* opening = workspace_.opening();
  map_->setActivity(opening && !opening->empty() ? "Opening " + shortName(*opening)
                    : saving_ > 0                ? "Saving the picture"
                                                 : "");
}

void MainWindow::goTo(const QString& position) {
  const auto place = parsePosition(position.toStdString());
  if (!place) return banner_->report(place.error().message);
  banner_->hide();
  map_->setFocus();
  const Navigator& navigator = map_->navigator();
  const Gaze now = gazeOf(navigator.camera(), navigator.stage());
  // Obliquely, yet steeply enough to see into a valley.
  const CameraRequest request{.lookAt = *place,
                              .range = std::clamp(now.range, kNearestArrival, kFarthestArrival),
                              .heading = now.heading,
                              .pitch = std::min(now.pitch, Degrees(-35)),
                              .fov = navigator.camera().fov,
                              .projection = navigator.camera().projection};
  flyWhenResolved([world = workspace_.world(), request, stage = navigator.stage()] {
    return resolveCamera(world, request, stage.size, stage.exaggeration);
  });
}

void MainWindow::showInputs() {
  frame(boundsOf(workspace_.world().inputs));
}

void MainWindow::showGlobe() {
  map_->navigate().showWholeBody();
}

void MainWindow::frame(const Bounds& bounds) {
  const Camera now = map_->navigator().camera();
  flyWhenResolved([world = workspace_.world(), bounds, now, stage = map_->navigator().stage()] {
    return cameraFraming(world, bounds, stage.size, stage.exaggeration,
                         {.fov = now.fov, .projection = now.projection});
  });
}

void MainWindow::flyWhenResolved(std::function<Result<Camera>()> resolve) {
  ++resolving_;
  resolver_.run(std::move(resolve), [this](const Result<Camera>& camera) {
    --resolving_;
    camera ? map_->navigate().flyTo(*camera) : banner_->report(camera.error().message);
  });
}

void MainWindow::savePicture(const QString& path) {
  const RenderRequest request{.camera = map_->navigator().wanted(),
                              .picture = map_->stillPicture(),
                              .size = map_->navigator().stage().size,
                              .output = path.toStdString()};
  ++saving_;
  showActivity();
  saver_.run([world = workspace_.world(), request,
              warn = warn_] { return renderToFile(world, request, warn); },
             [this, path](const Result<RenderReport>& report) {
               --saving_;
               showActivity();
               if (!report) return banner_->report(report.error().message);
               statusBar()->showMessage("Saved " + path, 3000);
             });
}

bool MainWindow::idle() const {
  return !workspace_.opening() && resolving_ == 0 && saving_ == 0 && areaPanel_->idle() &&
         map_->settled();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (filesIn(*event->mimeData()).empty()) return;
  // Never a move, after which a file manager may delete the original.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  open(filesIn(*event->mimeData()));
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

}  // namespace tellurion::viewer
