#include "base/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tellurion {
namespace {

// A rate measured over less time misleads.
constexpr Milliseconds kSettlingTime{500};

}  // namespace

double Progress::share() const {
  return total == 0 ? 0 : static_cast<double>(std::min(done, total)) / static_cast<double>(total);
}

ProgressMeter::ProgressMeter(ProgressSink sink, std::uint64_t total, Clock clock)
    : sink_(std::move(sink)),
      clock_(std::move(clock)),
      start_(clock_()),
      progress_{.total = total} {}

void ProgressMeter::setStage(std::string stage) {
  const std::lock_guard lock(mutex_);
  progress_.stage = std::move(stage);
  report();
}

void ProgressMeter::advance(std::uint64_t amount) {
  const std::lock_guard lock(mutex_);
  progress_.done += amount;
  report();
}

void ProgressMeter::skip(std::uint64_t amount) {
  const std::lock_guard lock(mutex_);
  progress_.done += amount;
  skipped_ += amount;
  report();
}

void ProgressMeter::report() {
  progress_.total = std::max(progress_.total, progress_.done);
  const Milliseconds spent = clock_() - start_;
  if (progress_.done > skipped_ && spent >= kSettlingTime) {
    progress_.left = spent * static_cast<double>(progress_.total - progress_.done) /
                     static_cast<double>(progress_.done - skipped_);
  }
  if (sink_) sink_(progress_);
}

std::string durationText(Milliseconds duration) {
  const auto seconds = static_cast<long long>(std::ceil(duration.count() / 1000));
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
}

std::string bytesText(std::uint64_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"bytes", "kB", "MB", "GB"}) {
    if (amount < 999.5) return fmt::format("{:.3g} {}", amount, unit);
    amount /= 1000;
  }
  return fmt::format("{:.1f} TB", amount);
}

}  // namespace tellurion
