#include "feeds/lines/gps.h"

#include <algorithm>
#include <utility>

namespace tellurion::feeds {
namespace {

using scene::Seconds;
using scene::Time;

constexpr double kDay = 86'400;
// GPS counts weeks in ten bits, and old receivers are one such era behind.
constexpr Seconds kEra{1024 * 7 * kDay};
// Sentences without a height take the last one for this long.
constexpr Seconds kHeightLasts{15};

constexpr auto kQualities = std::to_array<std::string_view>(
    {"none", "GPS", "differential", "PPS", "RTK", "RTK float", "estimated", "manual", "simulated"});

// From ddmm.mm and the letter after it.
std::optional<double> angleAt(Fields& fields, std::size_t index, double most, char positive,
                              char negative) {
  const auto number = fields.number(index, 0, most * 100);
  if (!number) return std::nullopt;
  const double degrees = std::floor(*number / 100), minutes = *number - degrees * 100;
  const char side = fields[index + 1].size() == 1 ? fields[index + 1][0] : '\0';
  // Some receivers round 59.99996 up.
  fields.faulty |= minutes > 60 || (side != positive && side != negative);
  return (side == negative ? -1 : 1) * (degrees + minutes / 60);
}

std::optional<LatLon> placeAt(Fields& fields, std::size_t index) {
  const auto lat = angleAt(fields, index, 90, 'N', 'S');
  const auto lon = angleAt(fields, index + 2, 180, 'E', 'W');
  fields.faulty |= lat.has_value() != lon.has_value();
  return lat && lon ? std::optional(latLon(*lat, *lon)) : std::nullopt;
}

std::optional<double> secondOfDayAt(Fields& fields, std::size_t index) {
  const auto number = fields.number(index, 0, 235'961);
  if (!number) return std::nullopt;
  const int hours = static_cast<int>(*number) / 10'000;
  const int minutes = static_cast<int>(*number) / 100 % 100;
  const double seconds = *number - hours * 10'000 - minutes * 100;
  fields.faulty |= minutes > 59 || seconds >= 61;
  return hours * 3600 + minutes * 60 + seconds;
}

std::optional<Time> dayOf(int year, int month, int day) {
  if (year < 100) year += year < 80 ? 2000 : 1900;
  const auto date = std::chrono::year(year) / month / day;
  return date.ok() ? std::optional<Time>(std::chrono::sys_days(date)) : std::nullopt;
}

std::optional<double> heightAt(Fields& fields, std::size_t index) {
  return fields.number(index, -1e4, 1e7);
}

}  // namespace

std::optional<Gps::Sentence> Gps::sentenceIn(std::string_view type, Fields& fields) {
  Sentence sentence;
  const auto require = [&](std::size_t count) { fields.faulty |= fields.size() < count; };
  const auto read = [&](bool fixed, std::size_t time, std::size_t place) {
    sentence.fixed = fixed;
    if (!fixed) return false;
    sentence.secondOfDay = secondOfDayAt(fields, time);
    sentence.place = placeAt(fields, place);
    return sentence.fixed = sentence.place.has_value();
  };
  if (type == "RMC") {
    require(11);
    if (!read(fields[2] == "A" && fields[12] != "N", 1, 3)) return sentence;
    sentence.knots = fields.number(7, 0, 1e5);
    sentence.course = fields.number(8, -360, 360);
    if (const auto date = fields.number(9, 0, 311'299)) {
      const int digits = static_cast<int>(*date);
      sentence.day = dayOf(digits % 100, digits / 100 % 100, digits / 10'000);
    }
  } else if (type == "GGA" || type == "GNS") {
    require(11);
    const auto quality = type == "GGA" ? fields.number(6, 0, 99).value_or(0) : 0;
    const bool fixed =
        type == "GGA" ? quality >= 1 : fields[6].find_first_not_of('N') != std::string_view::npos;
    if (!read(fixed, 1, 2)) return sentence;
    if (const auto index = static_cast<std::size_t>(quality); index < kQualities.size())
      sentence.quality = kQualities[std::max<std::size_t>(index, 1)];
    sentence.satellites = fields.number(7, 0, 999);
    sentence.hdop = fields.number(8, 0, 1e5);
    sentence.height = heightAt(fields, 9);
  } else if (type == "GLL") {
    require(5);
    read(fields[6] != "V" && fields[7] != "N", 5, 1);
  } else {
    return std::nullopt;
  }
  return sentence;
}

void Gps::keepTime(double secondOfDay, std::optional<Time> day, StreamClock& clock) {
  if (day) {
    time_ = *day + Seconds(secondOfDay);
    if (!clock.recorded && abs(*time_ + kEra - clock.received) < Seconds(kDay)) *time_ += kEra;
    clock.state(*time_);
    return;
  }
  // The nearest such time, which carries the date over midnight. A live receiver may have been
  // silent for days, so if it never states a date, that comes from the time of receipt.
  const bool undated = !clock.recorded && !clock.first;
  const double near = (time_ && !undated ? *time_ : clock.now()).time_since_epoch().count();
  time_ = Time(Seconds(std::round((near - secondOfDay) / kDay) * kDay + secondOfDay));
  clock.last = time_;
}

Report& Gps::add(std::vector<Report>& reports, const StreamClock& clock) const {
  return reports.emplace_back(Report{.uid = uid_, .time = time_.value_or(clock.now())});
}

Outcome Gps::decodeFix(const Sentence& sentence, StreamClock& clock, std::vector<Report>& reports) {
  const bool wasFixed = std::exchange(fixed_, sentence.fixed);
  if (!sentence.fixed) {
    // Its times may be anything until it has a fix.
    if (!wasFixed) return Outcome::kIgnored;
    attributes_.text("fix", kQualities[0]);
    Report& report = add(reports, clock);
    report.metresPerSecond = 0;
    report.attributes = attributes_.take();
    return Outcome::kDecoded;
  }
  if (sentence.secondOfDay) keepTime(*sentence.secondOfDay, sentence.day, clock);
  Report& report = add(reports, clock);
  if (sentence.height) height_ = {*sentence.height, report.time};
  report.position = {*sentence.place};
  if (height_ && abs(report.time - height_->second) < kHeightLasts) {
    report.position->height = {height_->first, Datum::kSeaLevel};
    report.aloft = aloft_;
  }
  if (sentence.knots) report.metresPerSecond = *sentence.knots * kMetresPerSecondInKnot;
  if (sentence.course) report.course = Degrees(*sentence.course);
  attributes_.text("fix", sentence.quality.empty() && !wasFixed ? kQualities[1] : sentence.quality);
  if (sentence.satellites) attributes_.number("satellites", sentence.satellites);
  if (sentence.hdop) attributes_.number("hdop", sentence.hdop);
  if (!attributes_.empty()) report.attributes = attributes_.take();
  return Outcome::kDecoded;
}

Outcome Gps::decode(std::string_view type, Fields& fields, StreamClock& clock,
                    std::vector<Report>& reports) {
  if (const auto sentence = sentenceIn(type, fields))
    return fields.faulty ? Outcome::kMalformed : decodeFix(*sentence, clock, reports);

  if (type == "VTG") {
    // Before version 2.3 its four numbers had no letters after them.
    const bool lettered = fields.size() >= 9;
    const auto course = fields.number(1, -360, 360);
    auto knots = fields.number(lettered ? 5 : 3, 0, 1e5);
    if (const auto kmh = fields.number(lettered ? 7 : 4, 0, 1e5); kmh && !knots)
      knots = *kmh / 1.852;
    if (fields.faulty || fields.size() < 5) return Outcome::kMalformed;
    if (!fixed_ || fields[9] == "N" || (!course && !knots)) return Outcome::kIgnored;
    Report& report = add(reports, clock);
    if (knots) report.metresPerSecond = *knots * kMetresPerSecondInKnot;
    if (course) report.course = Degrees(*course);
  } else if (type == "HDT") {
    const auto heading = fields.number(1, 0, 360);
    if (fields.faulty) return Outcome::kMalformed;
    if (!fixed_ || !heading) return Outcome::kIgnored;
    attributes_.number("heading_deg", heading);
    add(reports, clock).attributes = attributes_.take();
  } else if (type == "ZDA") {
    const auto second = secondOfDayAt(fields, 1);
    const auto part = [&](std::size_t index, double most) {
      return static_cast<int>(fields.number(index, 0, most).value_or(0));
    };
    const auto day = dayOf(part(4, 9999), part(3, 12), part(2, 31));
    if (fields.faulty || fields.size() < 5) return Outcome::kMalformed;
    if (!second || !day) return Outcome::kIgnored;
    keepTime(*second, day, clock);
  } else {
    return Outcome::kIgnored;
  }
  return Outcome::kDecoded;
}

}  // namespace tellurion::feeds
