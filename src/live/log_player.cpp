#include "live/log_player.h"

#include <algorithm>
#include <fstream>

#include "base/file_start.h"
#include "feeds/live_layer.h"

namespace tellurion::live {
namespace {

using scene::Seconds;
using scene::Time;

constexpr int kLinesAtOnce = 4096;
// A longer jump in either direction is where logs were joined, and takes only kPause.
constexpr Seconds kLongestGap{3600}, kPause{1};

// Gives an attribute of the event's own element another time.
void redate(std::string& xml, std::string_view attribute, Time time) {
  const std::size_t start = xml.find("<event"), end = xml.find('>', start);
  const std::string key = fmt::format("{}=", attribute);
  for (std::size_t at = xml.find(key, start); at < end; at = xml.find(key, at + 1)) {
    const std::size_t open = at + key.size(), close = xml.find(xml[open], open + 1);
    if (xml[at - 1] > ' ' || (xml[open] != '"' && xml[open] != '\'') || close > end) continue;
    xml.replace(open + 1, close - open - 1, scene::timeText(time));
    return;
  }
}

}  // namespace

Result<LogPlayer> LogPlayer::open(const FeedSpec& spec) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(spec.address, ignored)) {
    if (std::filesystem::is_character_file(spec.address, ignored))
      return fail(ErrorKind::kUsage, "{0}: it is a device. Write serial:{0}.", spec.address);
    return fail(ErrorKind::kMissing,
                "{}: no such file. Check the path, or for a socket write tcp://HOST:PORT.",
                spec.address);
  }
  if (const auto narrow = refuseUtf16(spec.address); !narrow) return failure(narrow);
  auto stream = std::make_unique<std::ifstream>(spec.address, std::ios::binary);
  if (!*stream)
    return fail(ErrorKind::kUnavailable, "{}: it cannot be read. Check its rights.", spec.address);
  feeds::LogReader log(std::move(stream), feeds::savedAt(spec.address), spec.decoding);
  std::vector<feeds::Report> reports;
  while (reports.empty() && log.counts().malformed < kLinesAtOnce && log.next(reports)) {
  }
  if (reports.empty()) {
    return fail(ErrorKind::kInvalid,
                "{}: it holds no reports. A feed's file is a log of NMEA 0183, BaseStation, JSON "
                "lines or Cursor-on-Target; give other files as inputs.",
                spec.address);
  }
  log.rewind();
  return LogPlayer(std::move(log), spec);
}

feeds::DecoderCounts LogPlayer::counts() const {
  feeds::DecoderCounts all = earlier_;
  return all += log_.counts();
}

void LogPlayer::retime(feeds::Report& report) const {
  const Time stated = report.time;
  report.time = *due_ + (stated - *logged_) / speed_;
  for (auto* time : {&report.start, &report.stale}) {
    if (*time) **time = report.time + (**time - stated) / speed_;
  }
  for (auto* rate : {&report.metresPerSecond, &report.climbMetresPerSecond}) {
    if (*rate) **rate *= speed_;
  }
  if (speed_ != 1) {
    report.attributes.set(feeds::kPlaySpeedKey,
                          {fmt::format("{}", speed_), scene::Attributes::Kind::kJson});
  }
  if (!report.event) return;
  std::string xml = *report.event;
  redate(xml, "time", report.time);
  redate(xml, "start", report.start.value_or(report.time));
  if (report.stale) redate(xml, "stale", *report.stale);
  report.event = std::make_shared<const std::string>(std::move(xml));
}

void LogPlayer::readLine(Time now) {
  if (!log_.next(waiting_)) {
    // It may have been emptied since it was opened.
    ended_ = !loop_ || !logged_;
    if (ended_) return;
    earlier_ += log_.counts();
    log_.rewind();
    logged_.reset();
  }
  for (feeds::Report& report : waiting_) {
    if (!logged_ || abs(report.time - *logged_) > kLongestGap) {
      due_ = due_ ? *due_ + kPause / speed_ : now;
      logged_ = report.time;
    } else if (report.time > *logged_) {
      *due_ += (report.time - *logged_) / speed_;
      logged_ = report.time;
    }
    retime(report);
  }
}

bool LogPlayer::play(Time now, std::vector<feeds::Report>& reports) {
  for (int lines = 0; lines < kLinesAtOnce; ++lines) {
    if (ended_ || (!waiting_.empty() && *due_ > now)) return false;
    std::ranges::move(waiting_, std::back_inserter(reports));
    waiting_.clear();
    readLine(now);
  }
  return true;
}

}  // namespace tellurion::live
