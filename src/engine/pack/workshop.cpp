#include "engine/pack/workshop.h"

#include <atomic>
#include <future>
#include <vector>

#include "base/system.h"

namespace tellurion {

Workshop::Workshop(int threads, std::stop_token stop, WarningSink warn)
    : threads_(threads > 0 ? threads : usableProcessors()),
      stop_(std::move(stop)),
      warn_(std::move(warn)) {}

WarningSink Workshop::faults() {
  return [this](const std::string& message) {
    const std::lock_guard lock(mutex_);
    if (!strict_) {
      if (warn_) warn_(message);
    } else if (state_) {
      state_ = tl::unexpected(Error{ErrorKind::kCorrupt, message});
      badInput_ = true;
    }
  };
}

void Workshop::beStrict() {
  const std::lock_guard lock(mutex_);
  strict_ = true;
}

void Workshop::failWith(Error error) {
  const std::lock_guard lock(mutex_);
  if (!state_) return;
  badInput_ = error.kind == ErrorKind::kCorrupt;
  state_ = tl::unexpected(std::move(error));
}

Result<> Workshop::state() const {
  const std::lock_guard lock(mutex_);
  if (stop_.stop_requested()) {
    return fail(ErrorKind::kCancelled, "Packing was stopped. Start it again to go on.");
  }
  return state_;
}

bool Workshop::hasBadInput() const {
  const std::lock_guard lock(mutex_);
  return badInput_ && !stop_.stop_requested();
}

Result<> Workshop::inParallel(std::size_t count, const std::function<Result<>(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count && state(); i = next++) {
      if (const Result<> done = task(i); !done) failWith(done.error());
    }
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min<std::size_t>(threads_, count)) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
  return state();
}

}  // namespace tellurion
