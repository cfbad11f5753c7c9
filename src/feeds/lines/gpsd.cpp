#include "feeds/lines/gpsd.h"

#include <algorithm>

#include "feeds/thing.h"
#include "scene/json/reader.h"

namespace tellurion::feeds {
namespace {

// gpsd always writes the class first, and no spaces.
constexpr std::string_view kStart = R"({"class":")";

std::string_view classOf(std::string_view line) {
  if (!line.starts_with(kStart)) return {};
  line.remove_prefix(kStart.size());
  return line.substr(0, line.find('"'));
}

}  // namespace

bool isFromGpsd(std::string_view line) {
  constexpr auto kClasses = std::to_array<std::string_view>(
      {"TPV", "SKY", "AIS", "GST", "ATT", "IMU", "PPS", "TOFF", "OSC", "RAW", "RTCM2", "RTCM3",
       "SUBFRAME", "VERSION", "DEVICE", "DEVICES", "WATCH", "POLL", "ERROR"});
  return std::ranges::count(kClasses, classOf(line)) > 0;
}

Outcome decodeGpsd(std::string_view line, const DecoderOptions& options, StreamClock& clock,
                   std::vector<Report>& reports) {
  if (classOf(line) != "TPV") return Outcome::kIgnored;
  thread_local scene::JsonReader in;
  Report report{.uid = "gps:" + options.receiver};
  std::optional<scene::Time> time;
  std::optional<double> mode, lat, lon, msl, hae, unnamedHeight, track;
  const std::array<std::pair<std::string_view, std::optional<double>*>, 9> numbers{
      {{"mode", &mode},
       {"lat", &lat},
       {"lon", &lon},
       {"altMSL", &msl},
       {"altHAE", &hae},
       {"alt", &unnamedHeight},
       {"track", &track},
       {"speed", &report.metresPerSecond},
       {"climb", &report.climbMetresPerSecond}}};
  try {
    in.start(std::string(line));
    in.forEachMember([&](std::string_view key) {
      for (const auto& [name, number] : numbers) {
        if (key == name) *number = in.number();
      }
      if (key == "time") time = in.atText() ? scene::timeIn(in.text()) : unixTime(in.number());
    });
  } catch (const scene::JsonFault&) {
    return Outcome::kMalformed;
  }
  if (mode < 2 || !lat || !lon) return Outcome::kIgnored;

  scene::Position position{latLon(*lat, *lon)};
  if (mode > 2 && (msl || hae || unnamedHeight)) {
    position.height = {msl.value_or(hae.value_or(unnamedHeight.value_or(0))),
                       hae && !msl ? Datum::kEllipsoid : Datum::kSeaLevel};
    report.aloft = options.aloft;
  }
  if (!isValid(position)) return Outcome::kMalformed;
  if (time) clock.state(*time);
  report.time = time.value_or(clock.now());
  report.position = position;
  if (track) report.course = Degrees(*track);
  reports.push_back(std::move(report));
  return Outcome::kDecoded;
}

}  // namespace tellurion::feeds
