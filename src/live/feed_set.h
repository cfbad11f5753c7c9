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
};

// Reads feeds on a thread of its own, and connects again to those that drop.
class FeedSet {
 public:
  // Each is written as --feed takes it. That thread calls `onReports` when there are some to take.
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
