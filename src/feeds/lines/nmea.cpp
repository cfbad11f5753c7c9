#include "feeds/lines/nmea.h"

#include <algorithm>
#include <charconv>

namespace tellurion::feeds {
namespace {

using scene::Seconds;
using scene::Time;

constexpr std::size_t kNone = std::string_view::npos;
// A part that has waited longer must not be joined to another message with the same number.
constexpr std::uint64_t kMostLinesApart = 256;
constexpr std::size_t kLongestSentence = 1024;

// `text` has a star at `star`.
bool hasRightChecksum(std::string_view text, std::size_t star) {
  const std::string_view digits = text.substr(star + 1, 2);
  unsigned stated = 0;
  std::uint8_t sum = 0;
  for (const char c : text.substr(0, star)) sum ^= static_cast<std::uint8_t>(c);
  return digits.size() == 2 &&
         std::from_chars(digits.begin(), digits.end(), stated, 16).ptr == digits.end() &&
         stated == sum;
}

std::optional<Time> stampIn(std::string_view text) {
  constexpr std::size_t kShortestDateAndTime = 15;
  if (const auto number = numberIn(text))
    return *number > 1e8 && *number < 1e13 ? std::optional(unixTime(*number)) : std::nullopt;
  return text.size() >= kShortestDateAndTime ? scene::timeIn(text) : std::nullopt;
}

}  // namespace

// A tag block, or whatever a logger wrote, which may start with a time.
bool Nmea::readPrefix(std::string_view prefix, Tags& tags) {
  const std::size_t open = prefix.find('\\');
  const std::string_view before = prefix.substr(0, std::min(open, prefix.find_first_of(",;\t]")));
  tags.time = stampIn(trimmed(before.substr(before.starts_with('[') ? 1 : 0)));
  if (open == kNone) return true;
  const std::string_view block = prefix.substr(open + 1);
  const std::size_t star = block.find('*');
  if (star == kNone || !hasRightChecksum(block, star)) return false;
  const Fields fields(block.substr(0, star));
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i].starts_with("c:")) tags.time = stampIn(fields[i].substr(2));
    if (fields[i].starts_with("s:")) tags.source = fields[i].substr(2);
  }
  return true;
}

Outcome Nmea::decode(std::string_view line, StreamClock& clock, std::vector<Report>& reports) {
  ++line_;
  const std::size_t start = line.find_first_of("$!");
  Tags tags;
  if (start == kNone || line.size() > kLongestSentence ||
      (start > 0 && !readPrefix(line.substr(0, start), tags)))
    return Outcome::kMalformed;
  const std::string_view rest = line.substr(start + 1);
  const std::size_t star = rest.find('*');
  // The checksum was once optional, but from a talker that sends it, its lack means a cut line.
  if (star == kNone ? hasChecksums_ || line.front() != '$' : !hasRightChecksum(rest, star))
    return Outcome::kMalformed;
  if (star != kNone) {
    hasChecksums_ = true;
    // Shore stations add fields, of which the last is the time.
    if (const std::size_t comma = rest.rfind(','); !tags.time && comma != kNone && comma > star)
      tags.time = stampIn(rest.substr(comma + 1));
  }
  if (tags.time) {
    clock.state(*tags.time);
    hasTags_ = true;
  }

  Fields fields(rest.substr(0, star));
  const std::string_view address = fields[0];
  if (address.size() != 5 || address.front() == 'P')
    return star == kNone && !address.starts_with('P') ? Outcome::kMalformed : Outcome::kIgnored;
  const std::string_view type = address.substr(2);
  if (type == "VDM" || type == "VDO")
    return star == kNone ? Outcome::kMalformed : decodePart(fields, tags, clock, reports);
  return gps_.decode(type, fields, clock, reports);
}

Outcome Nmea::decodePart(Fields& fields, Tags tags, StreamClock& clock,
                         std::vector<Report>& reports) {
  const auto digitAt = [&](std::size_t index) {
    const std::string_view field = fields[index];
    return field.size() == 1 && field[0] >= '0' && field[0] <= '9' ? field[0] - '0' : -1;
  };
  const int count = digitAt(1), number = digitAt(2), fillBits = digitAt(6);
  if (number < 1 || number > count || fillBits < 0 || fillBits > 5) return Outcome::kMalformed;

  std::string_view payload = fields[5];
  std::string joined;
  if (count > 1) {
    std::string key;
    for (const std::size_t index : {0, 1, 3, 4}) (key += fields[index]) += ',';
    // Only the first part of a group need name its source.
    const std::size_t unsourced = key.size();
    key += tags.source;
    std::erase_if(partials_, [&](const Partial& each) {
      return line_ - each.line > kMostLinesApart || (number == 1 && each.key == key);
    });
    if (number == 1) {
      partials_.push_back({key, std::string(payload), 2, tags.time, line_});
      return Outcome::kDecoded;
    }
    const auto found = std::find_if(partials_.rbegin(), partials_.rend(), [&](const Partial& each) {
      return each.next == number &&
             (key.size() == unsourced ? each.key.starts_with(key) : each.key == key);
    });
    if (found == partials_.rend()) return Outcome::kMalformed;
    found->payload += payload;
    if (found->next++ < count) return Outcome::kDecoded;
    payload = joined = std::move(found->payload);
    if (!tags.time) tags.time = found->time;
    partials_.erase(std::next(found).base());
  }

  Report report;
  AisTime time;
  const Outcome outcome = decodeAis(payload, fillBits, attributes_, report, time);
  if (outcome != Outcome::kDecoded) return outcome;
  if (fields[0].ends_with("VDO")) attributes_.flag("own_ship", true);
  report.attributes = attributes_.take();
  report.time = tags.time ? *tags.time : timeOf(time, clock);
  reports.push_back(std::move(report));
  return outcome;
}

// In a log with no better clock, base stations give the time, and ships' seconds carry it on.
Time Nmea::timeOf(const AisTime& time, StreamClock& clock) {
  if (!clock.recorded || hasTags_ || gps_.tellsTime()) return clock.now();
  // Some base stations' clocks are years out, so only the first is believed outright.
  if (time.stated && (!clock.first || abs(*time.stated - clock.now()) < Seconds(600))) {
    clock.state(*time.stated);
    lastTimes_ = {};
  }
  if (!time.second) return clock.now();
  const double near = clock.now().time_since_epoch().count();
  const Time own(Seconds(std::round((near - *time.second) / 60) * 60 + *time.second));
  // The median of three, so that one ship's wrong clock moves nothing.
  const Time a = lastTimes_[0].value_or(own), b = lastTimes_[1].value_or(own);
  clock.last = std::clamp(own, std::min(a, b), std::max(a, b));
  lastTimes_ = {b, own};
  return own;
}

}  // namespace tellurion::feeds
