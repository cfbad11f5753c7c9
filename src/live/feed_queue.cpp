#include "live/feed_queue.h"

#include <algorithm>
#include <utility>

namespace tellurion::live {
namespace {

// As many malformed messages as this, with no others, are more than noise.
constexpr std::uint64_t kMalformedToWarn = 20;

}  // namespace

FeedQueue::FeedQueue(std::span<const std::string> feeds, std::function<void()> onReports,
                     WarningSink warn)
    : onReports_(std::move(onReports)), warn_(std::move(warn)) {
  for (const std::string& feed : feeds) status_.push_back({.feed = feed});
}

void FeedQueue::warn(const std::string& feed, std::string_view text) const {
  if (warn_) warn_(fmt::format("{}: {}", feed, text));
}

void FeedQueue::put(std::size_t feed, std::vector<feeds::Report>& reports,
                    feeds::DecoderCounts counts) {
  std::unique_lock lock(mutex_);
  const bool first = reports_.empty() && !reports.empty();
  for (feeds::Report& report : reports) reports_.emplace_back(feed, std::move(report));
  reports.clear();
  for (; reports_.size() > FeedSet::kMostQueued; reports_.pop_front())
    ++status_[reports_.front().first].dropped;
  feeds::DecoderCounts& all = status_[feed].counts;
  const bool wasFew = all.malformed < kMalformedToWarn;
  all += counts;
  const bool garbled =
      wasFew && all.malformed >= kMalformedToWarn && all.decoded + all.ignored == 0;
  lock.unlock();
  if (garbled) {
    warn(status_[feed].feed,
         "none of what it sends can be read. Check its port, format or baud rate.");
  }
  if (first && onReports_) onReports_();
}

void FeedQueue::setFault(std::size_t feed, const std::string& fault) {
  std::unique_lock lock(mutex_);
  status_[feed].connected = fault.empty();
  const bool news = std::exchange(status_[feed].fault, fault) != fault && !fault.empty();
  lock.unlock();
  if (news) warn(status_[feed].feed, fault + ". It will be tried again.");
}

void FeedQueue::setPort(std::size_t feed, std::uint16_t port) {
  const std::scoped_lock lock(mutex_);
  status_[feed].port = port;
}

void FeedQueue::setEnded(std::size_t feed) {
  const std::scoped_lock lock(mutex_);
  status_[feed].connected = false;
  status_[feed].ended = true;
  status_[feed].fault = "it has ended";
}

bool FeedQueue::hasRoom() const {
  const std::scoped_lock lock(mutex_);
  return reports_.size() < FeedSet::kMostQueued / 2;
}

std::vector<feeds::Report> FeedQueue::take() {
  std::unique_lock lock(mutex_);
  if (reports_.empty()) return {};
  auto taken = std::exchange(reports_, {});
  lock.unlock();
  std::vector<feeds::Report> reports;
  reports.reserve(taken.size());
  for (auto& [feed, report] : taken) reports.push_back(std::move(report));
  return reports;
}

std::vector<FeedStatus> FeedQueue::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

FeedStream::FeedStream(FeedQueue& queue, std::size_t feed, const FeedSpec& spec,
                       const std::string& sender)
    : queue_(queue), feed_(feed) {
  feeds::DecoderOptions options = spec.decoding;
  if (!spec.named && !sender.empty()) (options.receiver += ' ') += sender;
  decoder_ = feeds::makeDecoder(options);
}

void FeedStream::put(std::string_view bytes, bool ends) {
  const scene::Time now = std::chrono::system_clock::now();
  decoder_->feed(bytes, now, reports_);
  if (ends) decoder_->finish(now, reports_);
  // Counts fall when the format is found, and what was read as another is taken back. The sums
  // wrap round to the right values.
  queue_.put(feed_, reports_, decoder_->counts - told_);
  told_ = decoder_->counts;
}

}  // namespace tellurion::live
