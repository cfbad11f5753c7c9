#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <unordered_map>

#include "base/clock.h"
#include "scene/id.h"

namespace tellurion {

// Runs jobs in turn, on a thread that starts with the first. At most one waits for each ring.
class JobLane {
 public:
  using Job = std::function<void(const std::stop_token&)>;

  ~JobLane();

  // It takes the place in the queue of the ring's waiting job, so that no ring is starved.
  void put(scene::Id ring, Job job);
  // Drops the ring's waiting job, and asks its running one to stop.
  void cancel(scene::Id ring);
  // Calls `alarm` once, between jobs. It takes the place of an earlier one.
  void setAlarm(Instant::duration delay, std::function<void()> alarm);

  // Until no job waits or runs.
  void wait();
  void waitAtMost(Instant::duration patience);

 private:
  void start();
  void run();
  bool isIdle() const { return jobs_.empty() && !running_; }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<scene::Id> queue_;  // It may still name rings whose jobs were cancelled.
  std::unordered_map<scene::Id, Job> jobs_;
  std::optional<scene::Id> running_;
  std::stop_source stop_;  // Of the running job.
  std::function<void()> alarm_;
  Instant alarmAt_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace tellurion
