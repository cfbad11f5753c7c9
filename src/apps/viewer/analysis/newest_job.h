#pragma once

#include <chrono>
#include <stop_token>

#include "apps/viewer/background.h"

namespace tellurion::viewer {

// A worker for a question that keeps changing. At most one job waits, and it is the newest. The
// running one is stopped only once it is slow, so that answers flow while the pointer moves.
class NewestJob {
 public:
  ~NewestJob() { cancel(); }

  // `work` takes a stop token. `then` takes its result on the interface's thread, unless it was
  // stopped.
  template <class Work, class Then>
  void run(Work work, Then then) {
    waiting_ = [this, work = std::move(work), then = std::move(then)] {
      const std::stop_token stop = (stop_ = {}).get_token();
      worker_.run([work, stop] { return work(stop); },
                  [this, then, stop](const auto& result) {
                    running_ = false;
                    startNext();
                    if (!stop.stop_requested()) then(result);
                  });
    };
    if (!running_) return startNext();
    if (std::chrono::steady_clock::now() - started_ > kSlow) stop_.request_stop();
  }

  void cancel() {
    waiting_ = nullptr;
    stop_.request_stop();
  }

  bool idle() const { return !running_; }

 private:
  static constexpr std::chrono::milliseconds kSlow{150};

  void startNext() {
    if (!waiting_) return;
    running_ = true;
    started_ = std::chrono::steady_clock::now();
    std::exchange(waiting_, nullptr)();
  }

  Task waiting_;
  bool running_ = false;
  std::chrono::steady_clock::time_point started_;
  std::stop_source stop_;
  Worker worker_;
};

}  // namespace tellurion::viewer
