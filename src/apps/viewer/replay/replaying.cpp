#include "apps/viewer/replay/replaying.h"

#include "apps/viewer/controls.h"
#include "apps/viewer/docks.h"
#include "apps/viewer/file_dialogs.h"
#include "engine/bundle/scene_files.h"
#include "scene/shareable.h"

namespace tellurion::viewer {
namespace {

namespace fs = std::filesystem;
using feeds::RecordedEvent;

constexpr const char* kReadOnly = "This is a replay. Leave it to edit the plan of this moment.";
constexpr std::size_t kMostEvents = 200'000;
constexpr scene::Seconds kLongestPause{2};  // Within a drag, which is many edits.
constexpr double kAlertRange = 4000;

std::vector<RecordedEvent> eventsOf(const feeds::Recording& recording, const WarningSink& warn) {
  std::vector<RecordedEvent> events;
  bool cut = false;
  recording.forEachEvent([&](RecordedEvent event) {
    if (!events.empty() && events.back().text == event.text &&
        event.time - events.back().time < kLongestPause)
      events.pop_back();
    events.size() < kMostEvents ? events.push_back(std::move(event)) : void(cut = true);
  });
  if (cut)
    warn(fmt::format("{}: only its first {} edits and alerts are listed.",
                     recording.file().string(), kMostEvents));
  return events;
}

scene::Scene overOwnMaps(const scene::Scene& recorded, scene::Scene own) {
  own.images.clear();
  own.settings.scripts = {};
  return withOwnParts(recorded, own);
}

}  // namespace

struct Replaying::Opened {
  std::shared_ptr<const feeds::Recording> recording;
  std::vector<RecordedEvent> events;
};

Replaying::Replaying(const Desk& desk, Panels& panels, QMenu& menu)
    : desk_(desk), panels_(panels), jobs_(desk.newJobStrip()) {
  const auto add = [&](const char* name, const QList<QKeySequence>& keys, const char* tip,
                       const Task& task) {
    return actions_.emplace_back(withTip(addCommand(menu, name, keys, task), tip));
  };
  add("Previous Edit or Alert", {Qt::Key_BracketLeft}, "Go back to it",
      [this] { visit(panel_->eventBefore(desk_.plan.time())); });
  add("Next Edit or Alert", {Qt::Key_BracketRight}, "Go on to it",
      [this] { visit(panel_->eventAfter(desk_.plan.time())); });
  QAction* save = add("Save This &Moment…", {},
                      "Save the plan and what was tracked, as they are now, as a plan of its own",
                      [this] { saveMoment(); });
  QAction* quit = add("&Leave the Replay", {}, "The plan of this moment stays, and can be edited",
                      [this] { leave(); });
  panel_ = new ReplayPanel({save, quit});
  panel_->onChosen = [this](const RecordedEvent& event) { visit(&event); };
  dock_ = addDock(desk.window, {"Replay", Qt::LeftDockWidgetArea, panel_, "history", "Ctrl+F5",
                                "The recording's edits and alerts"});
  menu.addAction(actions_.emplace_back(dock_->toggleViewAction()));
  // A layout that was remembered during a replay would bring it back empty.
  connect(
      dock_, &QDockWidget::visibilityChanged, this,
      [this](bool shown) {
        if (shown && !active()) showState();
      },
      Qt::QueuedConnection);

  auto* badge = new QToolButton;
  badge->setObjectName("replayBadge");
  badge->setText("Replay");
  badge->setToolTip("The map shows a recording. Click for its edits and alerts");
  badge->setFocusPolicy(Qt::NoFocus);
  badge->setStyleSheet(
      "QToolButton { color: palette(base); background: palette(link); border-radius: 4px; padding: "
      "2px 6px; font-weight: 600; }");
  connect(badge, &QToolButton::clicked, dock_->toggleViewAction(), &QAction::trigger);
  badge_ = panels.timeline.insertWidget(panels.timeline.actions().constFirst(), badge);

  Plan& plan = desk.plan;
  plan.listen(Plan::Topic::kTime, this, [this] { follow(); });
  plan.listen(Plan::Topic::kScene, this, [this] { showTitle(); });
  plan.listen(Plan::Topic::kBeforeReset, this, [this] { end(); });
  // The present and the past are never shown together.
  plan.listen(Plan::Topic::kPassedTime, this, [this] {
    if (active()) QTimer::singleShot(0, this, &Replaying::leave);
  });
  showState();
}

void Replaying::open(const fs::path& file, bool keepsView, std::optional<scene::Time> time) {
  desk_.banner.hide();
  const auto take = [=, this](const Opened& opened) {
    makeWay([=, this] {
      panels_.file.onceNothingIsUnsaved([=, this] { begin(opened, keepsView, time); });
    });
    return QString();
  };
  jobs_.start(
      "Opening " + QString(file.filename().c_str()), {},
      [file, take, warn = desk_.warn](const ProgressSink&, const std::stop_token&) {
        return feeds::Recording::open(file, warn).map([&](const auto& recording) {
          return JobStrip::Sequel([take, opened = Opened{recording, eventsOf(*recording, warn)}] {
            return take(opened);
          });
        });
      });
}

void Replaying::begin(const Opened& opened, bool keepsView, std::optional<scene::Time> time) {
  const scene::Period period = opened.recording->period();
  Players players{opened.recording, feeds::PlanPlayer(opened.recording),
                  feeds::PicturePlayer(opened.recording)};
  // At its start there may be nothing to frame.
  scene::Scene last = *players.plan.seek(period.end);
  players.picture.seek(period.end);
  last.layers.push_back(feeds::asLastReported(players.picture.layer()));

  scene::Scene first = overOwnMaps(*players.plan.seek(period.start), *desk_.plan.scene());
  first.settings.time = time.value_or(period.start);
  const bool frames = !keepsView && !first.settings.camera && countItems(last) > 0;
  if (keepsView || !first.settings.camera) first.settings.camera = desk_.map.navigator().camera();
  panels_.file.replacePlan(std::move(first), {}, true);
  if (frames) desk_.pilot.frame(std::move(last), period.end);

  players_ = std::move(players);
  desk_.plan.setReadOnly(kReadOnly);
  panel_->present(*opened.recording, opened.events);
  std::vector<TimeRuler::Mark> marks;
  marks.reserve(opened.events.size());
  for (const RecordedEvent& event : opened.events)
    marks.push_back({event.time, event.place.has_value()});
  panels_.timeline.followRecording(period, std::move(marks));
  follow();
  showState();
}

void Replaying::end() {
  if (!active()) return;
  players_.reset();
  desk_.plan.setReadOnly({});
  desk_.plan.setLive(kReplaySource, std::nullopt);
  panels_.timeline.followRecording(std::nullopt, {});
  showState();
}

void Replaying::leave() {
  if (!active()) return;
  scene::Scene scene = *desk_.plan.scene();
  scene.settings.camera = desk_.map.navigator().camera();
  scene.settings.time = desk_.plan.time();
  panels_.file.replacePlan(std::move(scene), {}, true);
}

void Replaying::follow() {
  if (!players_) return;
  Plan& plan = desk_.plan;
  const scene::Period period = players_->recording->period();
  if (plan.time() < period.start || plan.time() > period.end)
    return plan.setTime(std::clamp(plan.time(), period.start, period.end));
  const scene::Time time = plan.time();
  players_->picture.seek(time);
  plan.setLive(kReplaySource, players_->picture.layer());
  panel_->showTime(time);
  const auto recorded = players_->plan.seek(time);
  if (std::exchange(players_->shown, recorded) == recorded) return;
  plan.documentToShare().adopt(
      std::make_shared<const scene::Scene>(overOwnMaps(*recorded, *plan.scene())));
  plan.noteChange();
}

void Replaying::showTitle() {
  if (!players_) return;
  QString name = players_->recording->file().stem().c_str();
  desk_.window.setWindowTitle(name.replace("[*]", "[*][*]") + "[*] (replay) – Tellurion");
}

void Replaying::showState() {
  if (active()) {
    dock_->show();
  } else if (!dock_->isHidden()) {
    dock_->hide();
    desk_.window.findChild<QDockWidget*>("Layers")->show();
  }
  for (QAction* action : actions_) action->setEnabled(active());
  badge_->setVisible(active());
}

void Replaying::visit(const RecordedEvent* event) {
  if (!event) return;
  desk_.plan.setTime(event->time);
  if (event->place) desk_.pilot.goTo(*event->place, kAlertRange);
}

void Replaying::saveMoment() {
  if (!players_) return;
  const scene::Time time = desk_.plan.time();
  scene::Scene scene = *desk_.plan.scene();
  scene.settings.camera = desk_.map.navigator().camera();
  scene.settings.time = time;
  scene.layers.push_back(feeds::asLastReported(players_->picture.layer()));
  scene.layers.back().name = "Tracked";
  const QString name = fs::path(players_->recording->file()).replace_extension().c_str() +
                       clockText(time, " HH-mm-ss'.tellurion'");
  chooseOutput(
      &desk_.window, "Save This Moment", name, {kPlanFilter}, [this, scene](const QString& chosen) {
        const fs::path file = chosen.toStdString();
        if (!holdsScene(file))
          return desk_.banner.report(file.string() +
                                     ": a plan's name ends in .tellurion. Choose another.");
        jobs_.start("Saving the moment", {},
                    [scene, file, warn = desk_.warn](const ProgressSink&, const std::stop_token&) {
                      return writeSceneFile(scene, file, warn).map([&] {
                        return JobStrip::Sequel(
                            [file] { return "Saved " + QString(file.filename().c_str()); });
                      });
                    });
      });
}

}  // namespace tellurion::viewer
