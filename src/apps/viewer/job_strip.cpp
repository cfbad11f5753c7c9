#include "apps/viewer/job_strip.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QStyle>

#include <cmath>
#include <utility>

#include "apps/viewer/controls.h"
#include "apps/viewer/notices.h"

namespace tellurion::viewer {
namespace {

constexpr int kSteps = 1000;
constexpr std::chrono::milliseconds kTick{100};

}  // namespace

QLabel* textLabel(const QString& name, const QString& text) {
  auto* label = new QLabel(text);
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setMinimumWidth(1);  // A long address is not to widen the panel.
  return label;
}

void setOutcome(QLabel& label, const QString& text, bool failed) {
  label.setText(text);
  label.setProperty("failed", failed);
  label.style()->polish(&label);
}

JobStrip::JobStrip()
    : status_(textLabel("status")), bar_(new QProgressBar), cancel_(new QPushButton("Cancel")) {
  cancel_->setObjectName("Cancel");
  bar_->setTextVisible(false);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->addWidget(status_, 0, 0, 1, 2);
  grid->addWidget(bar_, 1, 0);
  grid->addWidget(cancel_, 1, 1);
  connect(&ticker_, &QTimer::timeout, this, &JobStrip::showProgress);
  connect(cancel_, &QPushButton::clicked, this, &JobStrip::cancel);
  hide();
}

JobStrip::JobStrip(OutcomeSink onOutcome)
    : onOutcome_(std::move(onOutcome)),
      status_(textLabel("activity")),
      bar_(new QProgressBar),
      cancel_(iconButton("x", "Stop", [this] { cancel(); })) {
  status_->setWordWrap(false);
  status_->setMaximumWidth(340);
  bar_->setTextVisible(false);
  bar_->setFixedWidth(90);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(2);
  row->addWidget(status_);
  row->addWidget(bar_);
  row->addWidget(cancel_);
  // Most jobs end before the first tick, and are never shown.
  connect(&ticker_, &QTimer::timeout, this, [this] {
    showProgress();
    show();
  });
  hide();
}

JobStrip::~JobStrip() {
  stop_.request_stop();
}

void JobStrip::start(const QString& activity, const QString& ifCancelled, Job job) {
  startInTurn(activity, ifCancelled, [job = std::move(job)] { return job; });
}

void JobStrip::startInTurn(const QString& activity, const QString& ifCancelled,
                           std::function<Job()> makeJob) {
  jobs_.push_back({activity, ifCancelled, std::move(makeJob)});
  if (jobs_.size() == 1) startNext();
}

void JobStrip::abandon() {
  if (jobs_.empty()) return;
  jobs_.resize(1);
  jobs_.front().abandoned = true;
  stop_.request_stop();
}

void JobStrip::cancel() {
  stop_.request_stop();
  showProgress();
}

void JobStrip::startNext() {
  stop_ = {};
  progress_ = {.stage = jobs_.front().activity.toStdString()};
  setOutcome(*status_, {});
  showProgress();
  showRunning(true);
  const ProgressSink sink = [this](const Progress& progress) {
    const std::lock_guard lock(mutex_);
    progress_ = progress;
  };
  worker_.run(
      [job = jobs_.front().makeJob(), sink, stop = stop_.get_token()] { return job(sink, stop); },
      [this](const Result<Sequel>& sequel) { finish(sequel); });
}

void JobStrip::finish(const Result<Sequel>& sequel) {
  const auto tell = [this](const QString& text, bool failed) {
    onOutcome_ ? onOutcome_(text, failed) : setOutcome(*status_, text, failed);
  };
  if (jobs_.front().abandoned) {
    setOutcome(*status_, {});
  } else if (sequel) {
    tell((*sequel)(), false);
  } else if (stop_.stop_requested()) {
    tell("Cancelled. " + jobs_.front().ifCancelled, false);
  } else {
    tell(QString::fromStdString(withoutOptions(sequel.error().message)), true);
  }
  jobs_.pop_front();
  jobs_.empty() ? showRunning(false) : startNext();
}

void JobStrip::showRunning(bool running) {
  running ? ticker_.start(kTick) : ticker_.stop();
  bar_->setVisible(running);
  cancel_->setVisible(running);
  setVisible(!onOutcome_);
  onChange();
}

void JobStrip::showProgress() {
  const std::lock_guard lock(mutex_);
  std::string text = progress_.stage;
  if (progress_.total > 0) text += fmt::format(": {:.0f}%", std::floor(100 * progress_.share()));
  if (progress_.left) text += fmt::format(", {} left", durationText(*progress_.left));
  status_->setText(stop_.stop_requested() ? "Cancelling…" : QString::fromStdString(text));
  cancel_->setEnabled(!stop_.stop_requested());
  bar_->setRange(0, progress_.total > 0 ? kSteps : 0);
  bar_->setValue(qRound(kSteps * progress_.share()));
}

}  // namespace tellurion::viewer
