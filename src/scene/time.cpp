#include "scene/time.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace tellurion::scene {
namespace {

namespace chrono = std::chrono;

// Takes the parts of a time from the front of its text.
struct Scanner {
  std::string_view rest;

  std::size_t digitsAhead() const {
    return std::min(rest.find_first_not_of("0123456789"), rest.size());
  }
  bool skip(std::string_view anyOf) {
    const bool found = !rest.empty() && anyOf.find(rest.front()) != std::string_view::npos;
    if (found) rest.remove_prefix(1);
    return found;
  }
  // -1 if there are too few digits.
  int number(std::size_t digits) {
    if (digitsAhead() < digits) return -1;
    int value = 0;
    for (const char digit : rest.substr(0, digits)) value = value * 10 + (digit - '0');
    rest.remove_prefix(digits);
    return value;
  }
  bool hasPart(std::string_view separator) { return skip(separator) || digitsAhead() > 0; }
};

std::optional<chrono::sys_days> takeDate(Scanner& text) {
  // ISO 8601 has no YYYYMM, and six digits are more likely YYMMDD.
  if (text.digitsAhead() != 4 && text.digitsAhead() != 8) return std::nullopt;
  const int year = text.number(4);
  const int month = text.hasPart("-") ? text.number(2) : 1;
  const int day = text.hasPart("-") ? text.number(2) : 1;
  const chrono::year_month_day date = chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return date;
}

// Hours, then optionally minutes and seconds. The last of them may have a fraction.
std::optional<Seconds> takeClock(Scanner& text) {
  double seconds = 0, unit = 3600 * 60;
  for (const int limit : {24, 59, 60}) {
    const int part = text.number(2);
    if (part < 0 || part > limit) return std::nullopt;
    unit /= 60;
    seconds += part * unit;
    if (unit == 1 || !text.hasPart(":")) break;
  }
  if (text.skip(".,")) {
    if (text.digitsAhead() == 0) return std::nullopt;
    double digits = 0, scale = 1;
    for (int digit = text.number(1); digit >= 0; digit = text.number(1)) {
      if (scale > 1e15) continue;
      digits = digits * 10 + digit;
      scale *= 10;
    }
    seconds += unit * digits / scale;
  }
  if (seconds >= 24 * 3600 + 1) return std::nullopt;
  return Seconds(seconds);
}

}  // namespace

std::optional<Time> timeIn(std::string_view text) {
  Scanner scanner{trimmed(text)};
  const auto date = takeDate(scanner);
  const auto clock = scanner.skip("Tt ") ? takeClock(scanner) : Seconds(0);
  scanner.skip(" ");
  const bool behind = scanner.rest.starts_with('-');
  const auto offset = !scanner.skip("Zz") && scanner.skip("+-") ? takeClock(scanner) : Seconds(0);
  if (!date || !clock || !offset || !scanner.rest.empty()) return std::nullopt;
  return Time(*date) + (behind ? *offset : -*offset) + *clock;
}

std::string timeText(Time time) {
  // The years 0 to 9999.
  const double seconds =
      std::fmin(std::fmax(time.time_since_epoch().count(), -62167219200.0), 253402300799.999);
  const chrono::sys_time<chrono::milliseconds> rounded{
      chrono::milliseconds(std::llround(seconds * 1000))};
  const auto day = chrono::floor<chrono::days>(rounded);
  const chrono::year_month_day date(day);
  const chrono::hh_mm_ss clock(rounded - day);
  const auto milliseconds = clock.subseconds().count();
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     milliseconds == 0 ? "" : fmt::format(".{:03}", milliseconds));
}

}  // namespace tellurion::scene
