#pragma once

#include "feeds/log.h"
#include "live/feed_spec.h"

namespace tellurion::live {

// Plays a log at its own pace, as if it were happening now. Its times are moved, and its speeds
// multiplied by the speed of play, so that predictions meet the next reports. See kPlaySpeedKey.
class LogPlayer {
 public:
  // Fails if there is no such file, or its start holds no message.
  [[nodiscard]] static Result<LogPlayer> open(const FeedSpec& spec);

  // Adds what is due by `now`, but reads only so many lines. The first call starts it. True if more
  // is due.
  bool play(scene::Time now, std::vector<feeds::Report>& reports);

  bool ended() const { return ended_; }
  feeds::DecoderCounts counts() const;

 private:
  LogPlayer(feeds::LogReader log, const FeedSpec& spec)
      : log_(std::move(log)), speed_(spec.speed), loop_(spec.loop) {}

  void readLine(scene::Time now);
  void retime(feeds::Report& report) const;

  feeds::LogReader log_;
  double speed_;
  bool loop_, ended_ = false;
  std::vector<feeds::Report> waiting_;
  // The latest time that the log has come to, and when that is played.
  std::optional<scene::Time> logged_, due_;
  feeds::DecoderCounts earlier_;  // Of the rounds before this.
};

}  // namespace tellurion::live
