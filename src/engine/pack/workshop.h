#pragma once

#include <mutex>
#include <stop_token>

#include "base/progress.h"
#include "base/result.h"

namespace tellurion {

// What the threads of one pack job share: the first failure, the stop and the progress.
class Workshop {
 public:
  Workshop(int threads, std::stop_token stop, WarningSink warn);

  // For sources, which survive a fault by leaving a void and warning of it. Until beStrict() the
  // user is warned; after it the job fails.
  WarningSink faults();
  void beStrict();

  void failWith(Error error);
  // The first failure, or else a stop.
  Result<> state() const;
  bool hasBadInput() const;

  const std::stop_token& stop() const { return stop_; }

  void startMeter(const ProgressSink& sink, std::uint64_t total) { meter_.emplace(sink, total); }
  ProgressMeter& meter() { return *meter_; }  // NOLINT(bugprone-unchecked-optional-access)

  // Takes the tasks in order, until one fails.
  Result<> inParallel(std::size_t count, const std::function<Result<>(std::size_t)>& task);

 private:
  int threads_;
  std::stop_token stop_;
  WarningSink warn_;
  mutable std::mutex mutex_;
  bool strict_ = false, badInput_ = false;
  Result<> state_;
  std::optional<ProgressMeter> meter_{std::in_place, ProgressSink(), 0};
};

}  // namespace tellurion
