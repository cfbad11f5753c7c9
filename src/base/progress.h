#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "base/clock.h"

namespace tellurion {

struct Progress {
  std::string stage;                  // What is being done, for users.
  std::uint64_t done = 0, total = 0;  // In any unit. The total may be an estimate.
  std::optional<Milliseconds> left;   // Unknown at first.

  double share() const;  // From 0 to 1.
};

// Any thread may call it, but only one at a time.
using ProgressSink = std::function<void(const Progress&)>;

// Counts work, and tells a sink of it with the time left at the rate so far. Any thread may call
// it.
class ProgressMeter {
 public:
  // `sink` may be empty.
  ProgressMeter(ProgressSink sink, std::uint64_t total, Clock clock = steadyNow);

  void setStage(std::string stage);
  void advance(std::uint64_t amount = 1);

  // Work that an earlier run did: it says nothing of the rate.
  void skip(std::uint64_t amount);

 private:
  void report();

  ProgressSink sink_;
  Clock clock_;
  Instant start_;
  std::mutex mutex_;
  Progress progress_;
  std::uint64_t skipped_ = 0;
};

// "45 s", "3 min 20 s", "2 h 5 min".
std::string durationText(Milliseconds duration);

// "850 kB", "12.3 MB", in powers of 1,000.
std::string bytesText(std::uint64_t bytes);

}  // namespace tellurion
