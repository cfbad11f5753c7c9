#include "apps/viewer/background.h"

#include <QCoreApplication>
#include <QEvent>

#include <utility>
#include <vector>

namespace tellurion::viewer {

struct Mailbox::Shared {
  std::mutex mutex;
  Mailbox* owner = nullptr;
  std::vector<Task> tasks;
};

Mailbox::Mailbox() : shared_(std::make_shared<Shared>()) {
  shared_->owner = this;
}

Mailbox::~Mailbox() {
  std::vector<Task> dropped;  // They may hold senders, which would keep each other alive.
  const std::lock_guard lock(shared_->mutex);
  shared_->owner = nullptr;
  dropped.swap(shared_->tasks);
}

std::function<void(Task)> Mailbox::courier() const {
  return [shared = shared_](Task task) {
    const std::lock_guard lock(shared->mutex);
    if (!shared->owner) return;
    if (shared->tasks.empty()) QCoreApplication::postEvent(shared->owner, new QEvent(QEvent::User));
    shared->tasks.push_back(std::move(task));
  };
}

void Mailbox::customEvent(QEvent* /*event*/) {
  std::unique_lock lock(shared_->mutex);
  const std::vector<Task> tasks = std::exchange(shared_->tasks, {});
  lock.unlock();
  for (const Task& task : tasks) task();
}

Worker::Worker() : thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Worker::push(Task job) {
  const std::lock_guard lock(mutex_);
  jobs_.push_back(std::move(job));
  changed_.notify_one();
}

void Worker::dropWaitingJobs() {
  const std::lock_guard lock(mutex_);
  jobs_.clear();
}

void Worker::serve(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, stop, [&] { return !jobs_.empty(); })) return;
    const Task job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
  }
}

}  // namespace tellurion::viewer
