#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include "apps/viewer/background.h"
#include "base/progress.h"
#include "base/result.h"

namespace tellurion::viewer {

// Runs long jobs in turn, and shows each one's progress, a Cancel button and then its outcome.
// Destruction cancels them.
class JobStrip : public QWidget {
 public:
  // What the interface's thread does once a job has succeeded. It gives the words to show.
  using Sequel = std::function<QString()>;
  using Job = std::function<Result<Sequel>(const ProgressSink&, const std::stop_token&)>;

  JobStrip();
  // On one line, for the status bar. It shows only while a job runs, and `onOutcome` tells the
  // rest.
  using OutcomeSink = std::function<void(const QString& text, bool failed)>;
  explicit JobStrip(OutcomeSink onOutcome);
  ~JobStrip() override;

  // `ifCancelled` tells what a cancelled job has left.
  void start(const QString& activity, const QString& ifCancelled, Job job);
  // The job is made when its turn comes, from things as they then are.
  void startInTurn(const QString& activity, const QString& ifCancelled,
                   std::function<Job()> makeJob);
  bool running() const { return !jobs_.empty(); }
  // Stops the running job, and drops those that wait. None of them has an outcome.
  void abandon();

  // When a job starts or ends.
  Task onChange = [] {};

 private:
  struct Request {
    QString activity, ifCancelled;
    std::function<Job()> makeJob;
    bool abandoned = false;
  };
  void startNext();
  void finish(const Result<Sequel>& sequel);
  void cancel();
  void showProgress();
  void showRunning(bool running);

  OutcomeSink onOutcome_;
  std::deque<Request> jobs_;  // The first is running.
  QLabel* status_;
  QProgressBar* bar_;
  QAbstractButton* cancel_;
  QTimer ticker_;
  std::stop_source stop_;
  std::mutex mutex_;
  Progress progress_;
  Worker worker_;
};

// A label of plain text that wraps.
QLabel* textLabel(const QString& name, const QString& text = {});

// In the colour of errors, if `failed`.
void setOutcome(QLabel& label, const QString& text, bool failed = false);

}  // namespace tellurion::viewer
