#include "feeds/lines/ais.h"

#include <fmt/core.h>

#include <algorithm>

#include "feeds/lines/ais_names.h"

namespace tellurion::feeds {
namespace {

constexpr std::size_t kMostCharacters = 200;  // Five slots hold 1,008 bits.
constexpr std::size_t kHeaderBits = 38;

// The fewest bits of each type that is read, or 0. Many transponders leave off the spare ones.
constexpr std::array<std::size_t, 28> kLeastBits{0, 149, 149, 149, 149, 420, 0, 0, 0,   149,
                                                 0, 149, 0,   0,   0,   0,   0, 0, 148, 305,
                                                 0, 270, 0,   0,   160, 0,   0, 94};

constexpr Rgba kFixtureColour{176, 184, 196, 255}, kDistressColour{255, 64, 48, 255};

class Bits {
 public:
  // False if a character is none of the 64.
  bool read(std::string_view payload, int fillBits) {
    if (payload.size() > kMostCharacters) return false;
    std::size_t count = 0;
    for (const char c : payload) {
      if (c < '0' || c > 'w' || (c > 'W' && c < '`')) return false;
      sixes_[count++] = static_cast<std::uint8_t>(c - (c > 'W' ? '0' + 8 : '0'));
    }
    size_ = count * 6 - std::min<std::size_t>(fillBits, count * 6);
    return true;
  }

  std::size_t size() const { return size_; }

  // Up to 30 bits. Those past the end are 0.
  unsigned at(std::size_t start, std::size_t width) const {
    std::uint64_t window = 0;
    const std::size_t last = (start + width - 1) / 6;
    for (std::size_t i = start / 6; i <= last; ++i) window = window << 6 | sixes_[i];
    return static_cast<unsigned>(window >> ((last + 1) * 6 - start - width)) & ((1U << width) - 1);
  }

  int signedAt(std::size_t start, std::size_t width) const {
    return static_cast<int>(at(start, width) << (32 - width)) >> (32 - width);
  }

  // It ends at the first @.
  std::string rawText(std::size_t start, std::size_t letters) const {
    std::string text;
    for (std::size_t bit = start; text.size() < letters && bit + 6 <= size_; bit += 6) {
      const unsigned code = at(bit, 6);
      if (code == 0) break;
      text += static_cast<char>(code < 32 ? code + '@' : code);
    }
    return text;
  }

  std::string text(std::size_t start, std::size_t letters) const {
    return std::string(trimmed(rawText(start, letters)));
  }

 private:
  std::array<std::uint8_t, kMostCharacters> sixes_{};
  std::size_t size_ = 0;
};

// Its methods take the first bit of a field.
struct Message {
  // 181° and 91° mean that there is none.
  void place(std::size_t start, std::size_t lonBits = 28, double stepsInDegree = 600'000) const {
    const double lon = bits.signedAt(start, lonBits) / stepsInDegree;
    const double lat = bits.signedAt(start + lonBits, lonBits - 1) / stepsInDegree;
    if (std::abs(lon) <= 180 && std::abs(lat) <= 90) report.position = {latLon(lat, lon)};
  }

  void speed(std::size_t start, std::size_t width, double knotsInStep) const {
    if (const unsigned steps = bits.at(start, width); steps != (1U << width) - 1)
      report.metresPerSecond = steps * knotsInStep * kMetresPerSecondInKnot;
  }

  void course(std::size_t start, std::size_t width, double stepsInDegree) const {
    if (const double degrees = bits.at(start, width) / stepsInDegree; degrees < 360)
      report.course = Degrees(degrees);
  }

  void second(std::size_t start) const {
    if (const unsigned second = bits.at(start, 6); second < 60) time.second = second;
  }

  // Speed, accuracy, place, course, heading and second, as all ships send them.
  void movement(std::size_t start) const {
    speed(start, 10, 0.1);
    place(start + 11);
    course(start + 66, 12, 10);
    const unsigned heading = bits.at(start + 78, 9);
    attributes.number("heading_deg", heading < 360 ? std::optional<double>(heading) : std::nullopt);
    second(start + 87);
  }

  void status(std::size_t start) const {
    const std::string_view text = kNavigationStatuses[bits.at(start, 4)];
    text.empty() ? attributes.number("status", std::nullopt) : attributes.text("status", text);
  }

  void turn(std::size_t start) const {
    // ±127 tells only the direction, and -128 nothing.
    const int code = bits.signedAt(start, 8);
    const double rate = std::round(code * std::abs(code) / (4.733 * 4.733));
    attributes.number("turn_deg_per_min",
                      std::abs(code) < 127 ? std::optional(rate) : std::nullopt);
  }

  void name(std::string_view text) const {
    if (!trimmed(text).empty()) report.name = trimmed(text);
  }

  void measure(const char* key, double value) const {
    if (value > 0) attributes.number(key, value);
  }

  void size(std::size_t start) const {
    measure("length_m", bits.at(start, 9) + bits.at(start + 9, 9));
    measure("beam_m", bits.at(start + 18, 6) + bits.at(start + 24, 6));
  }

  void shipType(std::size_t start) const {
    attributes.text("ship_type", shipTypeName(bits.at(start, 8)));
    measure("ship_type_code", bits.at(start, 8));
  }

  void look(const char* symbol, Rgba colour) const {
    report.symbol = symbol;
    report.style = {.stroke = colour};
  }

  void baseStation() const {
    const auto date = std::chrono::year(static_cast<int>(bits.at(38, 14))) /
                      std::chrono::month(bits.at(52, 4)) / std::chrono::day(bits.at(56, 5));
    const unsigned hour = bits.at(61, 5), minute = bits.at(66, 6), second = bits.at(72, 6);
    if (date.ok() && date.year() > std::chrono::year(1990) && hour < 24 && minute < 60 &&
        second < 60) {
      time.stated = scene::Time(std::chrono::sys_days(date)) +
                    scene::Seconds(hour * 3600 + minute * 60 + second);
    }
    place(79);
  }

  void voyage() const {
    name(bits.text(112, 20));
    measure("imo", bits.at(40, 30));
    attributes.text("callsign", bits.text(70, 7));
    shipType(232);
    size(240);
    measure("draught_m", bits.at(294, 8) / 10.0);
    attributes.text("destination", bits.text(302, 20));
    const unsigned month = bits.at(274, 4), day = bits.at(278, 5);
    const unsigned hour = bits.at(283, 5), minute = bits.at(288, 6);
    if (month >= 1 && month <= 12 && day >= 1 && hour < 24 && minute < 60)
      attributes.text("eta", fmt::format("{:02}-{:02}T{:02}:{:02}Z", month, day, hour, minute));
  }

  void aircraft() const {
    speed(50, 10, 1);
    place(61);
    course(116, 12, 10);
    second(128);
    report.symbol = "helicopter";
    if (const unsigned metres = bits.at(38, 12); report.position && metres != 4095) {
      report.position->height = {static_cast<double>(metres), Datum::kSeaLevel};
      report.aloft = true;
    }
  }

  void aid() const {
    const std::string start = bits.rawText(43, 20);
    name(start.size() == 20 ? start + bits.rawText(272, 14) : start);
    place(164);
    attributes.text("aid_type", kAidTypes[bits.at(38, 5)]);
    size(219);
    attributes.flag("off_position", bits.at(259, 1) == 1 && bits.at(253, 6) < 60);
    attributes.flag("virtual", bits.at(269, 1) == 1);
    look("lighthouse", kFixtureColour);
  }

  void classBDetails(unsigned mmsi) const {
    if (bits.at(38, 2) == 0) return name(bits.text(40, 20));
    shipType(40);
    attributes.text("callsign", bits.text(90, 7));
    // A tender gives its parent ship's number in place of its size.
    mmsi / 10'000'000 == 98 ? measure("parent_mmsi", bits.at(132, 30)) : size(132);
  }

  const Bits& bits;
  AttributeMaker& attributes;
  Report& report;
  AisTime& time;
};

}  // namespace

Outcome decodeAis(std::string_view payload, int fillBits, AttributeMaker& attributes,
                  Report& report, AisTime& time) {
  Bits bits;
  if (!bits.read(payload, fillBits) || bits.size() < kHeaderBits) return Outcome::kMalformed;
  const unsigned type = bits.at(0, 6), mmsi = bits.at(8, 30);
  if (type >= kLeastBits.size() || kLeastBits[type] == 0) return Outcome::kIgnored;
  if (bits.size() < kLeastBits[type] || (type == 24 && bits.at(38, 2) > 1))
    return Outcome::kMalformed;
  if (mmsi == 0) return Outcome::kIgnored;  // A transponder that has not been set up.

  const std::string digits = std::to_string(mmsi);
  report.uid = "mmsi:";
  report.uid.append(9 - std::min<std::size_t>(digits.size(), 9), '0').append(digits);
  attributes.text("mmsi", std::string_view(report.uid).substr(5));
  const Message message{bits, attributes, report, time};
  switch (type) {
    case 4:
      message.look("communications-tower", kFixtureColour);
      [[fallthrough]];
    case 11:
      message.baseStation();
      break;
    case 5:
      message.voyage();
      break;
    case 9:
      message.aircraft();
      break;
    case 19:
      message.name(bits.text(143, 20));
      message.shipType(263);
      message.size(271);
      [[fallthrough]];
    case 18:
      message.movement(46);
      break;
    case 21:
      message.aid();
      break;
    case 24:
      message.classBDetails(mmsi);
      break;
    case 27:
      message.status(40);
      message.place(44, 18, 600);
      message.speed(79, 6, 1);
      message.course(85, 9, 1);
      break;
    default:
      message.status(38);
      message.turn(42);
      message.movement(50);
  }
  // Those of life rafts, people overboard and emergency beacons.
  if (mmsi / 10'000'000 == 97) message.look("beacon", kDistressColour);
  return Outcome::kDecoded;
}

}  // namespace tellurion::feeds
