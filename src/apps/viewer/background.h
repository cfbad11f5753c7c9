// Passing work between the interface's thread and others.
#pragma once

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace tellurion::viewer {

using Task = std::function<void()>;

// Runs tasks on the interface's thread.
class Mailbox : public QObject {
 public:
  Mailbox();
  ~Mailbox() override;

  // Any thread may call the result. Once the mailbox has gone, tasks are dropped.
  std::function<void(Task)> courier() const;

 private:
  struct Shared;
  void customEvent(QEvent* event) override;

  std::shared_ptr<Shared> shared_;
};

// One thread that takes jobs in turn. Destruction waits for the running job and drops the rest, so
// declare a worker after the members that its jobs use.
class Worker {
 public:
  Worker();

  // `work` runs on the worker, and then `then` takes its result on the interface's thread.
  template <class Work, class Then>
  void run(Work work, Then then) {
    push([work = std::move(work), then = std::move(then), send = mailbox_.courier()] {
      send([then, result = work()] { then(result); });
    });
  }

  void dropWaitingJobs();

 private:
  void push(Task job);
  void serve(const std::stop_token& stop);

  Mailbox mailbox_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Task> jobs_;
  std::jthread thread_;
};

}  // namespace tellurion::viewer
