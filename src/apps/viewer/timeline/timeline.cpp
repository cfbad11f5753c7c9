#include "apps/viewer/timeline/timeline.h"

#include <array>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr std::array<double, 13> kRates{0.25, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 900, 3600, 86400};
// Until the user chooses a rate, the tracks play in no longer than this.
constexpr scene::Seconds kPlayingTime = 90s;

}  // namespace

Timeline::Timeline(Plan& plan)
    : QToolBar("Timeline"), plan_(plan), menu_(new QMenu("&Time", this)) {
  setObjectName("Timeline");
  setMovable(false);
  setIconSize({16, 16});
  addControls();

  ruler_->onScrub = [this](scene::Time time) {
    lastScrub_ = steadyNow();
    plan_.setTime(time);
  };
  connect(&ticker_, &QTimer::timeout, this, &Timeline::advance);
  connect(rate_, &QComboBox::activated, this, [this] { rateChosen_ = true; });
  connect(text_, &QLineEdit::editingFinished, this, &Timeline::takeTypedTime);
  connect(text_, &QLineEdit::returnPressed, this, [this] { onEntered(); });
  plan.listen(Plan::Topic::kTime, this, [this] { showTime(); });
  plan.listen(Plan::Topic::kPassedTime, this, [this] { showTime(); });
  plan.listen(Plan::Topic::kScene, this, [this] { findTracks(); });
  findTracks();
}

void Timeline::addControls() {
  play_ = addCommand(
      *menu_, "&Play", {Qt::Key_Space}, [this] { setPlaying(!ticker_.isActive()); }, "play");
  QAction* start = addCommand(
      *menu_, "To the &Start", {}, [this] { plan_.setTime(range().start); }, "skip-back");
  QAction* end = addCommand(
      *menu_, "To the &End", {}, [this] { plan_.setTime(range().end); }, "skip-forward");
  addCommand(
      *menu_, "&Now", {},
      [this] {
        plan_.setTime(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
      },
      "clock");
  menu_->addSeparator();
  const auto changeRate = [this](int steps) {
    rate_->setCurrentIndex(std::clamp(rate_->currentIndex() + steps, 0, rate_->count() - 1));
    rateChosen_ = true;
  };
  addCommand(*menu_, "&Faster", {Qt::Key_Greater}, [=] { changeRate(1); });
  addCommand(*menu_, "Slo&wer", {Qt::Key_Less}, [=] { changeRate(-1); });
  loop_ = addCommand(
      *menu_, "&Repeat", {}, [] {}, "repeat");
  loop_->setCheckable(true);
  loop_->setIconVisibleInMenu(false);

  rate_->setObjectName("rate");
  rate_->setAccessibleName("Rate");
  rate_->setToolTip("How many times faster than life it plays");
  rate_->setMaxVisibleItems(kRates.size());
  rate_->setFocusPolicy(Qt::TabFocus);
  for (const double rate : kRates) rate_->addItem(QString::number(rate) + "×", rate);
  text_->setObjectName("time");
  text_->setAccessibleName("Time");
  text_->setToolTip("Type a time, in UTC or with an offset: 2025-06-01 09:30+02:00");
  text_->setAlignment(Qt::AlignCenter);
  text_->setFixedWidth(fontMetrics().horizontalAdvance("0000-00-00 00:00:00 UTC") + 24);

  addActions({start, withTip(play_, "Play or pause"), end,
              withTip(loop_, "Start again at the end of the tracks")});
  addWidget(rate_);
  addWidget(ruler_);
  addWidget(text_);
}

void Timeline::setPlaying(bool playing) {
  if (playing && tracks_ && plan_.time() >= tracks_->end) plan_.setTime(tracks_->start);
  lastTick_ = steadyNow();
  playing ? ticker_.start(16ms) : ticker_.stop();
  play_->setText(playing ? "&Pause" : "&Play");
  play_->setIcon(icon(playing ? "pause" : "play"));
  if (!playing) onRun(0);
}

void Timeline::advance() {
  const Instant now = steadyNow();
  const scene::Seconds elapsed = now - std::exchange(lastTick_, now);
  scene::Time time = plan_.time() + elapsed * rate_->currentData().toDouble();
  if (tracks_ && time >= tracks_->end) {
    time = loop_->isChecked() ? tracks_->start : tracks_->end;
    if (!loop_->isChecked()) setPlaying(false);
  }
  plan_.setTime(time);
  if (ticker_.isActive()) onRun(now - lastScrub_ > 300ms ? rate_->currentData().toDouble() : 0);
}

void Timeline::followScripted(std::shared_ptr<const scene::Scene> scripted,
                              scene::Seconds furthestTimer) {
  if (scripted == scripted_ && furthestTimer == furthestTimer_) return;
  furthestTimer_ = furthestTimer;
  scripted_ = std::move(scripted);
  findTracks();
}

void Timeline::findTracks() {
  tracks_ = periodOf(scripted_ ? *scripted_ : *plan_.scene());
  if (scripted_ && tracks_ && furthestTimer_ > 0s) {
    constexpr scene::Seconds kAftermath = 10s, kFurthest = 24h * 366;
    const scene::Time last = scripted_->settings.epoch + std::min(furthestTimer_, kFurthest);
    if (last >= tracks_->end) tracks_->end = last + kAftermath;
  }
  if (tracks_ && tracks_->end <= tracks_->start) tracks_.reset();
  if (!rateChosen_) {
    const double least = tracks_ ? (tracks_->end - tracks_->start) / kPlayingTime : 1;
    const auto* rate = std::ranges::lower_bound(kRates, std::clamp(least, 1.0, kRates.back()));
    rate_->setCurrentIndex(static_cast<int>(rate - kRates.begin()));
  }
  showTime();
}

scene::Period Timeline::range() const {
  const scene::Time midnight = std::chrono::floor<std::chrono::days>(plan_.time());
  return tracks_.value_or(scene::Period{midnight, midnight + 24h - 1s});
}

void Timeline::showTime() {
  ruler_->present(range(), tracks_, plan_.time());
  if (!text_->isModified()) text_->setText(clockText(plan_.time(), "yyyy-MM-dd HH:mm:ss 'UTC'"));
}

void Timeline::takeTypedTime() {
  if (!text_->isModified()) return;
  text_->setModified(false);
  const QString typed = text_->text();
  QString iso = QString(typed).remove("UTC", Qt::CaseInsensitive).simplified();
  if (iso.indexOf(':') == 2) iso.prepend(clockText(plan_.time(), "yyyy-MM-dd "));
  if (const auto time = scene::timeIn(iso.replace(' ', 'T').toStdString())) {
    plan_.setTime(*time);
  } else {
    onError({ErrorKind::kUsage,
             fmt::format("\"{}\" is not a time. Write it as 2025-06-01 09:30, or as 09:30.",
                         typed.toStdString())});
  }
  showTime();
}

}  // namespace tellurion::viewer
