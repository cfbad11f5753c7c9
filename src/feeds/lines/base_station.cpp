#include "feeds/lines/base_station.h"

#include <algorithm>

namespace tellurion::feeds {
namespace {

enum Column : std::uint8_t {
  kAddress = 4,
  kDate = 6,
  kTime,
  kCallsign = 10,
  kAltitude,
  kSpeed,
  kTrack,
  kLat,
  kLon,
  kClimb,
  kSquawk,
  kEmergency = 19,
  kOnGround = 21,
};

constexpr scene::Seconds kGeometricLasts{30}, kHeightLasts{600};
constexpr std::size_t kMostAircraft = 100'000;

bool isSet(std::string_view flag) {
  return flag == "-1" || flag == "1";
}

// A tilde marks an address that is not ICAO's.
std::optional<std::string> uidOf(std::string_view address) {
  std::string uid = "icao:";
  for (const char c : address) uid += c >= 'a' && c <= 'f' ? static_cast<char>(c - 'a' + 'A') : c;
  const std::size_t start = address.starts_with('~') ? 6 : 5;
  const bool valid = uid.size() == start + 6 &&
                     uid.find_first_not_of("0123456789ABCDEF", start) == std::string::npos;
  return valid ? std::optional(uid) : std::nullopt;
}

std::optional<scene::Time> timeOf(const Fields& fields) {
  if (fields[kDate].empty() || fields[kTime].empty()) return std::nullopt;
  std::string text(fields[kDate]);
  std::ranges::replace(text, '/', '-');
  return scene::timeIn((text += 'T') += fields[kTime]);
}

}  // namespace

bool BaseStation::claims(std::string_view line) {
  constexpr auto kStarts =
      std::to_array<std::string_view>({"MSG,", "MLAT,", "SEL,", "ID,", "AIR,", "STA,", "CLK,"});
  return std::ranges::any_of(kStarts, [&](auto start) { return line.starts_with(start); });
}

BaseStation::Aircraft& BaseStation::aircraftAt(const std::string& uid, scene::Time time) {
  // Heights come every second or so, so little is lost.
  if (aircraft_.size() >= kMostAircraft) aircraft_.clear();
  Aircraft& aircraft = aircraft_[uid];
  if (abs(time - aircraft.heard) > kHeightLasts) aircraft = {};
  aircraft.heard = time;
  return aircraft;
}

Outcome BaseStation::decode(std::string_view line, StreamClock& clock,
                            std::vector<Report>& reports) {
  Fields fields(line);
  if (!line.starts_with('M'))
    return fields.size() >= kCallsign ? Outcome::kIgnored : Outcome::kMalformed;
  const auto numberBeforeH = [&](Column column, double most) {
    std::string_view text = fields[column];
    if (text.ends_with('H')) text.remove_suffix(1);
    const auto number = text.empty() ? std::nullopt : numberIn(text);
    fields.faulty |= !fields[column].empty() && !(number && std::abs(*number) <= most);
    return number;
  };
  auto uid = uidOf(fields[kAddress]);
  const auto feet = numberBeforeH(kAltitude, 1e6), feetPerMinute = numberBeforeH(kClimb, 1e6);
  const auto knots = fields.number(kSpeed, 0, 1e5), track = fields.number(kTrack, -360, 360);
  const auto lat = fields.number(kLat, -90, 90), lon = fields.number(kLon, -180, 180);
  const std::string_view callsign =
      trimmed(fields[kCallsign].substr(0, fields[kCallsign].find('@')));
  const auto isPlain = [](std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
  };
  if (!uid || fields.faulty || fields.size() < kOnGround || lat.has_value() != lon.has_value() ||
      !isPlain(callsign) || !isPlain(fields[kSquawk]))
    return Outcome::kMalformed;
  // Receivers state local times without a zone, so a live line is dated by its arrival.
  if (const auto stated = clock.recorded ? timeOf(fields) : std::nullopt) clock.state(*stated);

  Aircraft& aircraft = aircraftAt(*uid, clock.now());
  if (!fields[kOnGround].empty()) aircraft.onGround = isSet(fields[kOnGround]);
  if (!feet && !knots && !track && !lat && !feetPerMinute && callsign.empty() &&
      fields[kSquawk].empty())
    return Outcome::kIgnored;
  Report& report = reports.emplace_back(Report{.uid = std::move(*uid), .time = clock.now()});
  attributes_.text("icao", std::string_view(report.uid).substr(5));
  if (feet && fields[kAltitude].ends_with('H')) {
    aircraft.geometricFeet = feet;
    aircraft.geometricAt = report.time;
    attributes_.number("geometric_altitude_ft", feet);
  } else if (feet) {
    aircraft.pressureFeet = feet;
    attributes_.number("pressure_altitude_ft", feet);
  }
  // Some receivers give zeros until they have decoded a position.
  if (lat && lon && (*lat != 0 || *lon != 0)) {
    const bool geometric =
        aircraft.geometricFeet &&
        (!aircraft.pressureFeet || report.time - aircraft.geometricAt < kGeometricLasts);
    const auto height = geometric ? aircraft.geometricFeet : aircraft.pressureFeet;
    report.position = {latLon(*lat, *lon)};
    report.aloft = height && !aircraft.onGround;
    if (report.aloft) {
      report.position->height = {height.value_or(0) * kMetresInFoot,
                                 geometric ? Datum::kEllipsoid : Datum::kSeaLevel};
    }
    attributes_.text("altitude_source", aircraft.onGround ? "on the ground"
                                        : !height         ? "unknown"
                                        : geometric       ? "geometric"
                                                          : "pressure");
  }
  if (knots) report.metresPerSecond = *knots * kMetresPerSecondInKnot;
  if (track) report.course = Degrees(*track);
  if (feetPerMinute) report.climbMetresPerSecond = *feetPerMinute * kMetresInFoot / 60;
  if (!callsign.empty()) report.name = callsign;
  if (!fields[kSquawk].empty()) {
    attributes_.text("squawk", fields[kSquawk]);
    attributes_.flag("emergency", isSet(fields[kEmergency]));
  }
  report.attributes = attributes_.take();
  return Outcome::kDecoded;
}

}  // namespace tellurion::feeds
