#include "apps/viewer/start/start.h"

#include "apps/viewer/docks.h"
#include "apps/viewer/layout.h"
#include "apps/viewer/panels.h"
#include "apps/viewer/value_slider.h"
#include "engine/example_scene.h"

namespace tellurion::viewer {
namespace {

// They end, as the tracks do, so that a window left alone comes to rest.
constexpr int kPulses = 4;
constexpr std::chrono::seconds kPulseInterval{9};

}  // namespace

Start::Start(MainWindow& window, const Desk& desk)
    : window_(window),
      jobs_(desk.newJobStrip()),
      dock_(addDock(window, {"Start", Qt::LeftDockWidgetArea, scrolling(panel_), "compass",
                             "Shift+F1", "Examples, recent plans and getting your area"})) {
  PlanFile& file = window.panels().file;
  panel_->onArea = [this] { getArea(); };
  panel_->onOpen = [this] { window_.findChild<QAction*>("Open")->trigger(); };
  panel_->onExample = [this](const Example& example) { open(example); };
  panel_->onRecent = [&file](const QString& path) { file.open(path.toStdString()); };
  file.onReplaced = [this] { greet(); };
  connect(&pulser_, &QTimer::timeout, this, &Start::pulse);
}

void Start::begin(bool greets) {
  greets ? greet() : giveWay();
}

void Start::open(const Example& example) {
  jobs_.start("Opening the example", "It was not opened.",
              [this, &example](const ProgressSink&,
                               const std::stop_token& stop) -> Result<JobStrip::Sequel> {
                const auto scene = exampleScene(example.name);
                if (!scene) return failure(scene);
                if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
                return JobStrip::Sequel([this, file = *scene] {
                  window_.panels().file.open(file);
                  return QString();
                });
              });
}

void Start::giveWay() {
  if (!dock_->isHidden()) dockOf(window_, "Layers").show();
  dock_->hide();
}

void Start::greet() {
  pulser_.stop();
  if (example_) window_.panels().timeline.setPlaying(false);
  example_ = exampleNamed(window_.panels().file.example());
  waiting_ = example_ != nullptr;
  panel_->present(example_ ? example_->guide : kPlainGuide, example_);
  if (!example_) return giveWay();
  // The docks do this themselves only once the window shows.
  for (QDockWidget* other : window_.findChildren<QDockWidget*>()) {
    if (other != dock_ && window_.dockWidgetArea(other) == Qt::LeftDockWidgetArea) other->hide();
  }
  dock_->show();
}

void Start::followFrame() {
  if (!waiting_ || window_.workspace().opening() || !window_.map().settled()) return;
  waiting_ = false;
  if (example_->plays) window_.panels().timeline.setPlaying(true);
  if (!example_->pulsesFrom) return;
  pulsesLeft_ = kPulses;
  pulser_.start(kPulseInterval);
  pulse();
}

void Start::pulse() {
  if (--pulsesLeft_ <= 0 || dock_->isHidden()) pulser_.stop();
  if (dock_->isHidden()) return;
  for (const scene::FlatLayer& flat : flatLayers(*window_.plan().scene())) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (item->name == example_->pulsesFrom) return window_.editor().pulseFrom(*item);
    }
  }
}

void Start::getArea() {
  PlanFile& file = window_.panels().file;
  file.onceNothingIsUnsaved([this, &file] {
    file.replacePlan({.settings = newPlanSettings()}, {}, true);
    panel_->present(kAreaGuide);
    dock_->show();
    window_.findChild<QAction*>("Fetch an Area")->trigger();
    window_.map().navigate().flyToBody(window_.plan().scene()->settings.home.name);
    window_.findChild<QAction*>("Search")->trigger();
  });
}

}  // namespace tellurion::viewer
