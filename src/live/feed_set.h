#pragma once

#include <functional>
#include <memory>
#include <span>

#include "base/result.h"
#include "feeds/decoder.h"

namespace tellurion::live {

struct FeedStatus {
  std::string feed;  // As the user wrote it.
  bool connected = false;
  std::string fault;  // Why not, or empty.
  feeds::DecoderCounts counts;
  bool ended = false;         // A file or standard input has been read to its end.
  std::uint16_t port = 0;     // That it listens on, which the system chooses for port 0.
  std::uint64_t dropped = 0;  // Reports that were lost, because they were not taken in time.
};

// Reads feeds on a thread of its own, and connects again to those that drop.
class FeedSet {
 public:
  // Past this many reports not yet taken, files wait, and the other feeds' oldest are dropped.
  static constexpr std::size_t kMostQueued = 100'000;

  // Each is written as --feed takes it: see live/feed_spec.h. A server that does not answer is only
  // a warning, but a port, a device or a file that cannot be opened is an error. That thread calls
  // `onReports` when there are some to take.
  [[nodiscard]] static Result<std::unique_ptr<FeedSet>> open(std::span<const std::string> feeds,
                                                             std::function<void()> onReports,
                                                             WarningSink warn);
  ~FeedSet();

  // Any thread may call these.
  std::vector<feeds::Report> take();
  std::vector<FeedStatus> status() const;

 private:
  struct State;
  explicit FeedSet(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion::live
