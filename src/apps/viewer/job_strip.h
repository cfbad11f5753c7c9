#pragma once

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include "apps/viewer/background.h"
#include "base/progress.h"
#include "base/result.h"

namespace tellurion::viewer {

// Runs one long job at a time, and shows its progress, a Cancel button and then its outcome.
// Destruction cancels the job.
class JobStrip : public QWidget {
 public:
  // What the interface's thread does once a job has succeeded. It gives the words to show.
  using Sequel = std::function<QString()>;
  using Job = std::function<Result<Sequel>(const ProgressSink&, const std::stop_token&)>;

  JobStrip();
  ~JobStrip() override;

  // `ifCancelled` tells what a cancelled job has left.
  void start(const QString& activity, const QString& ifCancelled, Job job);
  bool running() const { return ticker_.isActive(); }

  // When a job starts or ends.
  Task onChange = [] {};

 private:
  void showProgress();
  void showRunning(bool running);

  QLabel* status_;
  QProgressBar* bar_;
  QPushButton* cancel_;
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
