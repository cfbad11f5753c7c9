#include "base/in_parallel.h"

#include <atomic>
#include <thread>
#include <vector>

namespace tellurion {

Result<> inParallel(std::size_t count, int threads, const std::stop_token& stop,
                    const NumberedJob& job) {
  std::stop_source abandon;
  const std::stop_callback relay(stop, [&] { abandon.request_stop(); });
  std::atomic<std::size_t> next = 0;
  Result<> outcome;
  const auto work = [&] {
    for (std::size_t i = next++; i < count && !abandon.stop_requested(); i = next++) {
      const Result<> done = job(i, abandon.get_token());
      // Only the first request to stop succeeds.
      if (!done && abandon.request_stop()) outcome = done;
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) {
      helpers.emplace_back(work);
    }
    work();
  }
  if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
  return outcome;
}

}  // namespace tellurion
