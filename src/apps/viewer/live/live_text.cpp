#include "apps/viewer/live/live_text.h"

#include <QStringList>

#include "apps/viewer/controls.h"
#include "live/feed_spec.h"

namespace tellurion::viewer {

QString linkText(const live::LinkStatus& status, bool sharing) {
  using State = live::LinkStatus::State;
  const bool online = status.state == State::kOnline;
  QStringList parts{sharing                              ? "Sharing"
                    : online                             ? "Connected"
                    : status.state == State::kCatchingUp ? "Catching up…"
                                                         : "Reconnecting…"};
  if (sharing) parts += countText(status.presence.count) + " present";
  if (online && !sharing) {
    parts += QString("%1 ms").arg(std::max(1L, std::lround(status.ping.count())));
    if (const long lost = std::lround(100 * status.loss); lost > 0)
      parts += QString("%1% lost").arg(lost);
  }
  if (status.unsentEdits > 0 && !sharing)
    parts += countText(status.unsentEdits, "edit") + " waiting";
  if (status.role == live::Role::kViewer) parts += "Read-only";
  return parts.join(" · ");
}

QString feedName(const std::string& feed) {
  const auto spec = live::parseFeed(feed);
  if (spec && spec->source == live::FeedSpec::Source::kFile)
    return std::filesystem::path(spec->address).filename().c_str();
  return feed == "-" ? "Standard input" : QString::fromStdString(feed).section(',', 0, 0);
}

bool isDown(const live::FeedStatus& status) {
  return !status.connected && !status.ended && !status.fault.empty();
}

QString feedText(const live::FeedStatus& status) {
  if (isDown(status)) return "Trying again: " + QString::fromStdString(status.fault);
  const feeds::DecoderCounts& counts = status.counts;
  QStringList parts;
  if (status.ended) {
    parts += "Ended";
  } else if (counts.decoded == 0) {
    parts += status.port != 0   ? QString("Listening on port %1").arg(status.port)
             : status.connected ? "Waiting for messages"
                                : "Connecting…";
  }
  if (status.ended || counts.decoded > 0) parts += countText(counts.decoded, "message");
  if (counts.malformed > 0) parts += countText(counts.malformed) + " malformed";
  if (status.dropped > 0) parts += countText(status.dropped) + " dropped";
  return parts.join(" · ");
}

QString ageText(scene::Seconds age) {
  const double seconds = std::abs(age.count());
  if (seconds < 1) return "just now";
  const QString span = seconds < 120    ? QString("%1 s").arg(std::floor(seconds))
                       : seconds < 7200 ? QString("%1 min").arg(std::floor(seconds / 60))
                                        : QString("%1 h").arg(std::floor(seconds / 3600));
  return span + (age.count() > 0 ? " ago" : " later");
}

}  // namespace tellurion::viewer
