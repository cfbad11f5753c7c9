#include "apps/viewer/timeline/timeline.h"

#include <array>

#include "apps/viewer/controls.h"
#include "apps/viewer/icons.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;

constexpr double kHour = 3600, kDay = 24 * kHour, kYear = 365.25 * kDay;
constexpr std::array<double, 18> kRates{0.25,      0.5,  1,        2,          5,     10,
                                        30,        60,   120,      300,        900,   kHour,
                                        6 * kHour, kDay, 7 * kDay, kYear / 12, kYear, 10 * kYear};
// What four digits can write.
constexpr scene::Period kAllTime{std::chrono::sys_days(1y / 1 / 1),
                                 std::chrono::sys_days(9999y / 12 / 31)};
// Until the user chooses a rate, the tracks play in no longer than this.
constexpr scene::Seconds kPlayingTime = 90s;

QString rateText(double rate) {
  for (const auto& [seconds, unit] : {std::pair(kYear, "year"),
                                      {kYear / 12, "month"},
                                      {7 * kDay, "week"},
                                      {kDay, "day"},
                                      {kHour, "hour"}}) {
    if (rate >= seconds) return countText(std::lround(rate / seconds), unit) + "/s";
  }
  return QString::number(rate) + "×";
}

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
  connect(rate_, &QComboBox::activated, this, [this] {
    rateChosen_ = true;
    showTime();
  });
  connect(rate_, &QComboBox::currentIndexChanged, this, [this] { showTime(); });
  connect(text_, &QLineEdit::editingFinished, this, &Timeline::takeTypedTime);
  connect(text_, &QLineEdit::returnPressed, this, [this] { onEntered(); });
  plan.listen(Plan::Topic::kTime, this, [this] { showTime(); });
  plan.listen(Plan::Topic::kPassedTime, this, [this] {
    if (ticker_.isActive()) setPlaying(false);  // Another clock has taken over.
    showTime();
  });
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
  QAction* now = addCommand(
      *menu_, "&Now", {},
      [this] {
        plan_.setTime(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()));
      },
      "clock");
  menu_->addSeparator();
  const auto changeRate = [this](int steps) {
    rateChosen_ = true;
    rate_->setCurrentIndex(std::clamp(rate_->currentIndex() + steps, 0, rate_->count() - 1));
  };
  addCommand(*menu_, "&Faster", {Qt::Key_Greater}, [=] { changeRate(1); });
  addCommand(*menu_, "Slo&wer", {Qt::Key_Less}, [=] { changeRate(-1); });
  reverse_ = addCommand(
      *menu_, "Run &Backward", {{"Shift+Space"}}, [] {}, "rewind");
  reverse_->setCheckable(true);
  reverse_->setIconVisibleInMenu(false);
  loop_ = addCommand(
      *menu_, "&Repeat", {}, [] {}, "repeat");
  loop_->setCheckable(true);
  loop_->setIconVisibleInMenu(false);

  rate_->setObjectName("rate");
  rate_->setAccessibleName("Rate");
  rate_->setToolTip("How many times faster than life it plays");
  rate_->setMaxVisibleItems(kRates.size());
  rate_->setFocusPolicy(Qt::TabFocus);
  for (const double rate : kRates) rate_->addItem(rateText(rate), rate);
  text_->setObjectName("time");
  text_->setAccessibleName("Time");
  text_->setToolTip("Type a time, in UTC or with an offset: 2025-06-01 09:30+02:00");
  text_->setAlignment(Qt::AlignCenter);
  text_->setFixedWidth(fontMetrics().horizontalAdvance("0000-00-00 00:00:00 UTC") + 24);

  addActions({start, withTip(play_, "Play or pause"), end,
              withTip(loop_, "Start again at the end of the tracks"),
              withTip(reverse_, "Run time backward")});
  addWidget(rate_);
  addWidget(ruler_);
  addWidget(text_);
  addAction(withTip(now, "Set the time to now"));
}

void Timeline::setPlaying(bool playing) {
  if (const auto within = bounds(); playing && within) {
    if (rate() > 0 && plan_.time() >= within->end) plan_.setTime(within->start);
    if (rate() < 0 && plan_.time() <= within->start) plan_.setTime(within->end);
  }
  lastTick_ = steadyNow();
  playing ? ticker_.start(16ms) : ticker_.stop();
  play_->setText(playing ? "&Pause" : "&Play");
  play_->setIcon(icon(playing ? "pause" : "play"));
  if (!playing) onRun(0);
}

void Timeline::advance() {
  const Instant now = steadyNow();
  const scene::Seconds elapsed = now - std::exchange(lastTick_, now);
  scene::Time time = plan_.time() + elapsed * rate();
  auto [from, to] = bounds().value_or(kAllTime);
  if (rate() < 0) std::swap(from, to);
  if (rate() > 0 ? time >= to : time <= to) {
    time = loop_->isChecked() ? from : to;
    if (!loop_->isChecked()) setPlaying(false);
  }
  plan_.setTime(time);
  if (ticker_.isActive()) onRun(now - lastScrub_ > 300ms ? rate() : 0);
}

void Timeline::followScripted(std::shared_ptr<const scene::Scene> scripted,
                              scene::Seconds furthestTimer) {
  if (scripted == scripted_ && furthestTimer == furthestTimer_) return;
  furthestTimer_ = furthestTimer;
  scripted_ = std::move(scripted);
  findTracks();
}

void Timeline::followRecording(std::optional<scene::Period> period,
                               std::vector<TimeRuler::Mark> marks) {
  setPlaying(false);
  recorded_ = period;
  ruler_->setMarks(std::move(marks));
  findTracks();
}

void Timeline::findTracks() {
  tracks_ = recorded_ ? recorded_ : periodOf(scripted_ ? *scripted_ : *plan_.scene());
  if (!recorded_ && scripted_ && tracks_ && furthestTimer_ > 0s) {
    constexpr scene::Seconds kAftermath = 10s, kFurthest = 24h * 366;
    const scene::Time last = scripted_->settings.epoch + std::min(furthestTimer_, kFurthest);
    if (last >= tracks_->end) tracks_->end = last + kAftermath;
  }
  if (tracks_ && tracks_->end <= tracks_->start) tracks_.reset();
  if (!rateChosen_) {
    const double least = tracks_ ? (tracks_->end - tracks_->start) / kPlayingTime : 1;
    const auto* rate = std::ranges::lower_bound(kRates, std::clamp(least, 1.0, kDay));
    rate_->setCurrentIndex(static_cast<int>(rate - kRates.begin()));
  }
  showTime();
}

double Timeline::rate() const {
  return rate_->currentData().toDouble() * (reverse_->isChecked() ? -1 : 1);
}

std::optional<scene::Period> Timeline::bounds() const {
  const double speed = std::abs(rate());
  const bool outrun =
      tracks_ && speed > kHour && tracks_->end - tracks_->start < speed * 1s && rateChosen_;
  return outrun && !recorded_ ? std::nullopt : tracks_;
}

scene::Period Timeline::range() const {
  using namespace std::chrono;
  if (const auto within = bounds()) return *within;
  const sys_days midnight = floor<days>(plan_.time());
  if (std::abs(rate()) <= kHour) return {midnight, midnight + 24h - 1s};
  const int count = std::abs(rate()) < kYear ? 1 : 100;
  const year first(static_cast<int>(year_month_day(midnight).year()) / count * count);
  return {sys_days(first / 1 / 1), sys_days((first + years(count)) / 1 / 1) - 1s};
}

void Timeline::showTime() {
  ruler_->present(range(), bounds(), plan_.time());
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
