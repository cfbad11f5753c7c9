#include "apps/viewer/replay/replay_desk.h"

#include <QStatusBar>

#include "apps/viewer/controls.h"
#include "apps/viewer/dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/icons.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr auto kTick = 250ms;

}  // namespace

ReplayDesk::ReplayDesk(const Desk& desk, Panels& panels, LiveDesk& live)
    : desk_(desk),
      live_(live),
      jobs_(desk.newJobStrip()),
      record_(addCommands()),
      replaying_(desk, panels, *live.menu()) {
  replaying_.makeWay = [this](const Task& then) { makeWay(then); };
  button_->setObjectName("recordButton");
  button_->setAutoRaise(true);
  button_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button_->setIconSize({14, 14});
  button_->setFocusPolicy(Qt::NoFocus);
  desk.window.statusBar()->addPermanentWidget(button_);
  connect(button_, &QToolButton::clicked, record_, &QAction::trigger);

  const QPointer self(this);
  live.feeds().onReports = [self](std::span<const feeds::Report> reports) {
    if (self && self->recorder_) self->recorder_->report(reports, self->now());
  };
  for (auto* hook : {&live.link().onAlerts, &live.feeds().onAlerts}) {
    *hook = [self, others = *hook](const std::vector<feeds::Alert>& alerts) {
      for (const feeds::Alert& alert : alerts) {
        if (self && self->recorder_) self->recorder_->alert(alert, self->now());
      }
      others(alerts);
    };
  }
  connect(&ticker_, &QTimer::timeout, this, [this] {
    if (!isLive()) return stopRecording();
    recordEntities();
    recorder_->pass(now());
    showState();
  });
  Plan& plan = desk.plan;
  plan.listen(Plan::Topic::kScene, this, [this] {
    if (recorder_) recorder_->edit({}, desk_.plan.scene(), now());
  });
  plan.listen(Plan::Topic::kLive, this, [this] {
    if (record_->isEnabled() != isLive()) showState();
  });
  // Another plan may come with another clock.
  plan.listen(Plan::Topic::kBeforeReset, this, [this] { stopRecording(); });
  showState();
}

QAction* ReplayDesk::addCommands() {
  QMenu& menu = *live_.menu();
  menu.addSeparator();
  QAction* record = addCommand(
      menu, "&Record…", {}, [this] { recorder_ ? stopRecording() : askToRecord(); }, "circle-dot");
  addCommand(
      menu, "Re&play a Recording…", {},
      [this] {
        chooseFiles(
            &desk_.window, "Replay a Recording", Wanted::kRecordings,
            [this](const std::vector<Input>& chosen) { replaying_.open(chosen.at(0).name); });
      },
      "history");
  return record;
}

void ReplayDesk::start(const ViewArguments& arguments) {
  const auto file = std::ranges::find_if(
      arguments.inputs, [](const std::string& input) { return feeds::isRecording(input); });
  if (file == arguments.inputs.end()) return;
  replaying_.open(*file, /*keepsView=*/true,
                  arguments.time ? std::optional(desk_.plan.time()) : std::nullopt);
}

bool ReplayDesk::isLive() const {
  return live_.link().joined() || !live_.feeds().empty();
}

scene::Time ReplayDesk::now() const {
  return live_.link().time().value_or(live::wallTime());
}

void ReplayDesk::askToRecord() {
  const std::filesystem::path name =
      desk_.planFolder() / clockText(now(), "yyyy-MM-dd HH-mm'.tellurec'").toStdString();
  chooseOutput(
      &desk_.window, "Record", name.c_str(), {kRecordingFilter},
      [this](const QString& chosen) { record(chosen.toStdString()); }, /*adds=*/true);
}

void ReplayDesk::record(const std::filesystem::path& file) {
  auto created = feeds::Recorder::create(file, desk_.warn);
  if (!created) return desk_.banner.report(created.error().message);
  recorder_ = std::move(*created);
  recorder_->begin(desk_.plan.scene(), live_.feeds().picture(), now());
  entities_ = {};
  live_.link().wantsEverything = true;
  began_ = steadyNow();
  ticker_.start(kTick);
  recordEntities();
  showState();
}

void ReplayDesk::recordEntities() {
  const auto served = desk_.plan.live().find(kServerSource);
  recorder_->report(
      entities_.changesIn(served == desk_.plan.live().end() ? scene::Layer() : served->second,
                          *desk_.plan.scene(), now()),
      now());
}

void ReplayDesk::stopRecording() {
  if (!recorder_) return;
  ticker_.stop();
  if (live_.link().joined()) recordEntities();
  live_.link().wantsEverything = false;
  jobs_.start(
      "Ending the recording", {},
      [recorder = std::exchange(recorder_, {})](const ProgressSink&, const std::stop_token&) {
        return recorder->finish().map([&] {
          return JobStrip::Sequel(
              [name = QString(recorder->file().filename().c_str())] { return "Recorded " + name; });
        });
      });
  showState();
}

void ReplayDesk::makeWay(const Task& then) {
  if (!isLive()) return then();
  const auto stopAll = [this, then] {
    stopRecording();
    live_.link().leave();
    for (const live::FeedStatus& feed : live_.feeds().status()) live_.feeds().remove(feed.feed);
    then();
  };
  ask(&desk_.window, "Leave what is live, to replay?",
      "This window stops sharing, following and recording. Edits that still wait for a server are "
      "not sent. To keep it live, replay in another window.",
      {{"Replay", stopAll, true}, {"Cancel"}});
}

void ReplayDesk::showState() {
  record_->setEnabled(recorder_ || isLive());
  record_->setText(recorder_ ? "Stop &Recording" : "&Record…");
  button_->setVisible(record_->isEnabled());
  button_->setIcon(icon("circle-dot", recorder_ ? QPalette::BrightText : QPalette::WindowText));
  if (!recorder_) {
    button_->setText("Record");
    button_->setToolTip("Record the plan and all that is live, to replay it later");
    return;
  }
  const auto minutes = duration_cast<std::chrono::minutes>(steadyNow() - began_).count();
  button_->setText(minutes == 0 ? QString("Recording") : QString("Recording, %1 min").arg(minutes));
  button_->setToolTip(
      plainTip(QString::fromStdString(recorder_->file().string()) + ". Click to stop"));
}

}  // namespace tellurion::viewer
