#include "engine/rings/job_lane.h"

#include <utility>

namespace tellurion {

JobLane::~JobLane() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    stop_.request_stop();
  }
  changed_.notify_all();
  thread_.join();
}

void JobLane::put(scene::Id ring, Job job) {
  const std::lock_guard lock(mutex_);
  if (jobs_.insert_or_assign(ring, std::move(job)).second) queue_.push_back(ring);
  start();
}

void JobLane::cancel(scene::Id ring) {
  const std::lock_guard lock(mutex_);
  jobs_.erase(ring);
  if (running_ == ring) stop_.request_stop();
}

void JobLane::setAlarm(Instant::duration delay, std::function<void()> alarm) {
  const std::lock_guard lock(mutex_);
  alarmAt_ = steadyNow() + delay;
  alarm_ = std::move(alarm);
  start();
}

void JobLane::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return isIdle(); });
}

void JobLane::waitAtMost(Instant::duration patience) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, patience, [this] { return isIdle(); });
}

void JobLane::start() {
  if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
  changed_.notify_all();
}

void JobLane::run() {
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (alarm_ && steadyNow() >= alarmAt_) {
      const auto alarm = std::exchange(alarm_, nullptr);
      lock.unlock();
      alarm();
      lock.lock();
    } else if (!queue_.empty()) {
      auto job = jobs_.extract(queue_.front());
      queue_.pop_front();
      if (!job) continue;
      running_ = job.key();
      stop_ = {};
      const std::stop_token stop = stop_.get_token();
      lock.unlock();
      std::exchange(job.mapped(), nullptr)(stop);
      lock.lock();
      running_.reset();
      changed_.notify_all();
    } else if (alarm_) {
      changed_.wait_until(lock, Instant(alarmAt_));
    } else {
      changed_.wait(lock);
    }
  }
}

}  // namespace tellurion
