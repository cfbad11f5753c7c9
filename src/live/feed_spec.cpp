#include "live/feed_spec.h"

#include <algorithm>
#include <filesystem>

#include "base/text.h"

namespace tellurion::live {
namespace {

using Source = FeedSpec::Source;

constexpr std::string_view kLoopback = "127.0.0.1";
constexpr std::uint16_t kGpsdPort = 2947;

Result<> parseEndpoint(std::string_view text, FeedSpec& spec) {
  if (text.ends_with('/')) text.remove_suffix(1);
  const std::size_t colon = text.ends_with(']') ? std::string_view::npos : text.rfind(':');
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty() && spec.source == Source::kTcp) spec.source = Source::kTcpListener;
  const bool listens = spec.source == Source::kTcpListener || spec.source == Source::kUdp;
  spec.address = host.empty() || (listens && host == "localhost") ? kLoopback : host;
  if (colon == std::string_view::npos && spec.source == Source::kGpsd) {
    spec.port = kGpsdPort;
    return {};
  }
  const auto port = colon == std::string_view::npos
                        ? std::nullopt
                        : numberIn<std::uint16_t>(text.substr(colon + 1));
  if (!port || (*port == 0 && !listens)) {
    return fail(ErrorKind::kUsage,
                "{}: it needs a port from 1 to 65535, as in tcp://localhost:30003 or udp://:10110.",
                spec.text);
  }
  spec.port = *port;
  return {};
}

Result<> parseSource(std::string_view text, FeedSpec& spec) {
  constexpr std::array<std::pair<std::string_view, Source>, 4> kSchemes{
      {{"tcp://", Source::kTcp},
       {"tcp-listen://", Source::kTcpListener},
       {"udp://", Source::kUdp},
       {"gpsd://", Source::kGpsd}}};
  const std::string lower = lowerCase(text);
  for (const auto& [scheme, source] : kSchemes) {
    if (!lower.starts_with(scheme)) continue;
    spec.source = source;
    return parseEndpoint(text.substr(scheme.size()), spec);
  }
  if (constexpr std::string_view kSerial = "serial:"; lower.starts_with(kSerial)) {
    spec.source = Source::kSerial;
    text.remove_prefix(kSerial.size());
    if (text.starts_with("///")) text.remove_prefix(2);
  } else if (text == "-") {
    spec.source = Source::kStdin;
  }
  if (text.empty() || text.find("://") != std::string_view::npos) {
    return fail(ErrorKind::kUsage,
                "'{}' is not a feed. Give tcp://HOST:PORT, tcp://:PORT, udp://:PORT, "
                "udp://GROUP:PORT, serial:DEVICE, gpsd://, a file, or - for standard input.",
                spec.text);
  }
  spec.address = text;
  return {};
}

Result<> parseSetting(std::string_view text, FeedSpec& spec) {
  const std::size_t equals = text.find('=');
  const std::string key = lowerCase(trimmed(text.substr(0, equals)));
  const bool bare = equals == std::string_view::npos;
  const std::string_view value = bare ? "" : trimmed(text.substr(equals + 1));
  const auto refuse = [&](std::string_view remedy) {
    return fail(ErrorKind::kUsage, "{}: '{}' makes no sense here. {}", spec.text, text, remedy);
  };
  if (key == "format") {
    const std::string name = lowerCase(value);
    const auto* found = std::ranges::find(feeds::kFormatNames, name == "ais" ? "nmea" : name);
    if (found == feeds::kFormatNames.end())
      return refuse("The formats are nmea, sbs, json, gpsd and cot.");
    spec.decoding.format = static_cast<feeds::Format>(found - feeds::kFormatNames.begin());
  } else if (key == "name" && !value.empty()) {
    spec.decoding.receiver = value;
    spec.named = true;
  } else if (key == "aloft" && bare) {
    spec.decoding.aloft = true;
  } else if (key == "baud" && spec.source == Source::kSerial) {
    spec.baud = numberIn<unsigned>(value).value_or(0);
    if (spec.baud == 0) return refuse("Give a rate such as baud=4800 or baud=38400.");
  } else if (key == "interface" && spec.source == Source::kUdp && !value.empty()) {
    spec.interface = value;
  } else if (key == "speed" && spec.source == Source::kFile) {
    spec.speed = numberIn(value).value_or(0);
    if (spec.speed < 1e-3 || spec.speed > 1e6)
      return refuse("Give a speed from 0.001 to 1000000, such as speed=10.");
  } else if (key == "loop" && bare && spec.source == Source::kFile) {
    spec.loop = true;
  } else {
    return refuse(
        "Every feed takes format=, name= and aloft; a serial port baud=; multicast interface=; "
        "and a file speed= and loop.");
  }
  return {};
}

}  // namespace

Result<FeedSpec> parseFeed(const std::string& text) {
  FeedSpec spec{.text = text};
  // A file's name may have commas.
  std::size_t end = text.size();
  std::error_code ignored;
  while (end != std::string::npos && end > 0 &&
         !std::filesystem::is_regular_file(text.substr(0, end), ignored))
    end = text.rfind(',', end - 1);
  if (end == std::string::npos || end == 0) end = std::min(text.find(','), text.size());

  const std::string_view whole = text;
  if (auto parsed = parseSource(whole.substr(0, end), spec); !parsed) return failure(parsed);
  while (end < text.size()) {
    const std::size_t start = end + 1;
    end = std::min(text.find(',', start), text.size());
    if (auto parsed = parseSetting(whole.substr(start, end - start), spec); !parsed)
      return failure(parsed);
  }
  return spec;
}

}  // namespace tellurion::live
