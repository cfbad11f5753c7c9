#include "apps/viewer/live/local_feeds.h"

#include <algorithm>

#include "live/feed_spec.h"
#include "live/protocol.h"

namespace tellurion::viewer {
namespace {

using namespace std::chrono_literals;
using Source = live::FeedSpec::Source;

constexpr const char* kSource = "feeds";
// Things glide between reports, so reading more often would only draw more frames.
constexpr auto kReadingInterval = 200ms;
constexpr auto kLongestReading = 40ms;  // A file at a high speed must not freeze the window.

}  // namespace

LocalFeeds::LocalFeeds(Desk desk) : desk_(std::move(desk)) {
  connect(&timer_, &QTimer::timeout, this, &LocalFeeds::read);
  startAfresh();
}

void LocalFeeds::startAfresh() {
  tracker_ = feeds::Tracker();
  // As it is drawn, since reading heights could wait on the disk or the network.
  watch_ = feeds::AlertWatch([&map = desk_.map](LatLon place) {
    const Stage& stage = map.navigator().stage();
    if (stage.away()) return MslHeight(0);
    const double drawn = stage.groundAt(place).metres - stage.body.geoid.seaLevel(place).metres;
    return MslHeight(stage.exaggeration > 0 ? drawn / stage.exaggeration : 0);
  });
}

Result<> LocalFeeds::add(const std::string& feed) {
  if (std::ranges::find(feeds_, feed, &Feed::text) != feeds_.end())
    return fail(ErrorKind::kUsage, "{}: that feed is being read already.", feed);
  const auto spec = live::parseFeed(feed);
  if (!spec) return failure(spec);
  // Two GPS units of one name would be one thing. Those that send here have their addresses.
  const bool listens = spec->source == Source::kUdp || spec->source == Source::kTcpListener;
  const std::string named = spec->named || listens || feeds_.empty()
                                ? feed
                                : fmt::format("{},name=GPS {}", feed, added_ + 1);
  const auto asTyped = [named, feed](const std::string& message) {
    return message.starts_with(named) ? feed + message.substr(named.size()) : message;
  };
  auto set = live::FeedSet::open(
      {&named, 1}, [] {},
      [asTyped, warn = desk_.warn](const std::string& message) { warn(asTyped(message)); });
  if (!set) return tl::unexpected(Error{set.error().kind, asTyped(set.error().message)});
  ++added_;
  feeds_.push_back({feed, std::move(*set)});
  timer_.start(kReadingInterval);
  onChange();
  return {};
}

void LocalFeeds::remove(const std::string& feed) {
  const auto found = std::ranges::find(feeds_, feed, &Feed::text);
  if (found == feeds_.end()) return;
  const auto uids = std::move(found->uids);
  feeds_.erase(found);
  std::vector<feeds::Report> deletions;
  for (const std::string& uid : uids) {
    const feeds::Report* known = tracker_.find(uid);
    if (known && std::ranges::none_of(feeds_, [&](const Feed& f) { return f.uids.contains(uid); }))
      deletions.push_back({.kind = feeds::Report::Kind::kDelete, .uid = uid, .time = known->time});
  }
  apply(std::move(deletions));
  if (feeds_.empty()) {
    timer_.stop();
    startAfresh();
    desk_.plan.setLive(kSource, std::nullopt);
  }
  onChange();
}

std::vector<live::FeedStatus> LocalFeeds::status() const {
  std::vector<live::FeedStatus> all;
  all.reserve(feeds_.size());
  for (const Feed& feed : feeds_) all.emplace_back(feed.set->status().at(0)).feed = feed.text;
  return all;
}

void LocalFeeds::forwardTo(Forward forward) {
  forward_ = std::move(forward);
  if (!forward_) return;
  forward_(tracker_.picture());
  desk_.plan.setLive(kSource, std::nullopt);
}

void LocalFeeds::apply(std::vector<feeds::Report> reports) {
  for (const feeds::Report& report : reports) tracker_.apply(report);
  if (!forward_) onReports(reports);
  if (forward_ && !reports.empty()) forward_(std::move(reports));
}

void LocalFeeds::read() {
  const scene::Time now = live::wallTime();
  tracker_.advance(now);
  for (Feed& feed : feeds_) {
    for (const Instant began = steadyNow(); steadyNow() - began < kLongestReading;) {
      std::vector<feeds::Report> reports = feed.set->take();
      if (reports.empty()) break;
      for (const feeds::Report& report : reports) feed.uids.insert(report.uid);
      apply(std::move(reports));
    }
    if (feed.uids.size() > 2 * tracker_.size() + 1000)
      std::erase_if(feed.uids, [&](const std::string& uid) { return !tracker_.find(uid); });
  }
  const auto alerts = watch_.update(*desk_.plan.scene(), tracker_.takeChanges(), now);
  if (forward_) return;
  desk_.plan.setLive(kSource, tracker_.layer());
  if (!alerts.empty()) onAlerts(alerts);
}

}  // namespace tellurion::viewer
