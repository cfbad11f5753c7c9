// What passes from the thread that reads feeds to the others.
#pragma once

#include <deque>
#include <mutex>

#include "live/feed_set.h"
#include "live/feed_spec.h"

namespace tellurion::live {

class FeedQueue {
 public:
  FeedQueue(std::span<const std::string> feeds, std::function<void()> onReports, WarningSink warn);

  // Takes the reports. `counts` are added to the feed's.
  void put(std::size_t feed, std::vector<feeds::Report>& reports, feeds::DecoderCounts counts);
  // Empty once it is connected. Each new fault is one warning.
  void setFault(std::size_t feed, const std::string& fault);
  void setPort(std::size_t feed, std::uint16_t port);
  void setEnded(std::size_t feed);
  bool hasRoom() const;

  std::vector<feeds::Report> take();
  std::vector<FeedStatus> status() const;

 private:
  void warn(const std::string& feed, std::string_view text) const;

  std::function<void()> onReports_;
  WarningSink warn_;
  mutable std::mutex mutex_;
  std::deque<std::pair<std::size_t, feeds::Report>> reports_;
  std::vector<FeedStatus> status_;
};

// One stream of a feed: a connection, or one sender's datagrams.
class FeedStream {
 public:
  // `sender` tells apart the GPS units of a listening feed. It may be empty.
  FeedStream(FeedQueue& queue, std::size_t feed, const FeedSpec& spec, const std::string& sender);

  // `ends` at the end of a datagram or of all input.
  void put(std::string_view bytes, bool ends);

 private:
  FeedQueue& queue_;
  std::size_t feed_;
  std::unique_ptr<feeds::Decoder> decoder_;
  feeds::DecoderCounts told_;
  std::vector<feeds::Report> reports_;
};

}  // namespace tellurion::live
