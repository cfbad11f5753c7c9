#include "live/metrics.h"

namespace tellurion::live {
namespace {

std::string counted(std::size_t count, const char* one, const char* many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string labelOf(std::string_view text) {
  std::string label;
  for (const char c : tamed(text, 500)) {
    if (c == '"' || c == '\\') label += '\\';
    label += c;
  }
  return label;
}

}  // namespace

std::vector<Metric> listOf(const ServerMetrics& metrics) {
  const auto gauge = [](const char* name, auto value, const char* help) {
    return Metric{name, help, false, static_cast<double>(value)};
  };
  const auto counter = [](const char* name, auto value, const char* help) {
    return Metric{name, help, true, static_cast<double>(value)};
  };
  const GateCounts& traffic = metrics.traffic;
  return {gauge("uptime_seconds", metrics.uptimeSeconds, "Since the server started"),
          counter("cpu_seconds", metrics.cpuSeconds, "Processor time of the serving thread"),
          gauge("clients", metrics.clients, "Present"),
          gauge("editors", metrics.editors, "Of the clients"),
          gauge("items", metrics.items, "In the scene"),
          gauge("entities", metrics.entities, "Live, from feeds and scripts"),
          gauge("sequence", metrics.sequence, "Of the last edit on the disk"),
          gauge("journal_bytes", metrics.journalBytes, "Size of the journal"),
          counter("edits", metrics.edits, "Applied"),
          counter("refused_edits", metrics.refusedEdits, "Not applied"),
          counter("reports", metrics.reports, "From feeds"),
          counter("updates", metrics.updates, "Of entities and bodies, sent to clients"),
          counter("alerts", metrics.alerts, "Of entry and exit"),
          counter("sent_bytes", traffic.bytesSent, "UDP payload"),
          counter("received_bytes", traffic.bytesReceived, "UDP payload"),
          counter("refused_joins", traffic.refused, "For a key, a version or want of room"),
          counter("ignored_datagrams", traffic.ignored, "Not from a client, or not authentic"),
          counter("dropped_clients", traffic.dropped, "Silent, or past a limit")};
}

std::string prometheusText(const ServerMetrics& metrics, std::span<const Metric> more) {
  std::string text;
  const auto declare = [&](const char* name, bool counter, const char* help) {
    std::string full = fmt::format("tellurion_{}{}", name, counter ? "_total" : "");
    text +=
        fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", full, help, counter ? "counter" : "gauge");
    return full;
  };
  std::vector<Metric> all = listOf(metrics);
  all.insert(all.end(), more.begin(), more.end());
  for (const Metric& metric : all) {
    const std::string name = declare(metric.name, metric.counter, metric.help);
    text += fmt::format("{} {}\n", name, metric.value);
  }
  const auto ofFeeds = [&](const char* name, bool counter, const char* help, auto value) {
    if (metrics.feeds.empty()) return;
    const std::string full = declare(name, counter, help);
    for (const FeedStatus& feed : metrics.feeds)
      text += fmt::format("{}{{feed=\"{}\"}} {:d}\n", full, labelOf(feed.feed), value(feed));
  };
  ofFeeds("feed_connected", false, "1 while it is",
          [](const FeedStatus& feed) { return feed.connected; });
  ofFeeds("feed_decoded", true, "Messages",
          [](const FeedStatus& feed) { return feed.counts.decoded; });
  ofFeeds("feed_malformed", true, "Messages skipped",
          [](const FeedStatus& feed) { return feed.counts.malformed; });
  return text;
}

std::string statusLine(const ServerMetrics& now, const ServerMetrics& before) {
  const double seconds = std::max(now.uptimeSeconds - before.uptimeSeconds, 1e-3);
  const auto rate = [&](std::uint64_t later, std::uint64_t earlier) {
    return static_cast<double>(later - earlier) / seconds;
  };
  std::string line = fmt::format(
      "{}  {}, {}, {} live, {}, {:.0f} reports/s, {:.1f} kB/s out, {:.0f}% of a core",
      scene::timeText(floor<std::chrono::seconds>(now.time)),
      counted(now.clients, "client", "clients"), counted(now.items, "item", "items"), now.entities,
      counted(now.sequence, "edit", "edits"), rate(now.reports, before.reports),
      rate(now.traffic.bytesSent, before.traffic.bytesSent) / 1000,
      100 * (now.cpuSeconds - before.cpuSeconds) / seconds);
  const auto down = std::ranges::count_if(
      now.feeds, [](const FeedStatus& feed) { return !feed.connected && !feed.ended; });
  if (down > 0) line += fmt::format(", {} down", counted(down, "feed", "feeds"));
  return line;
}

}  // namespace tellurion::live
