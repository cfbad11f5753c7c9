#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace tellurion::scene {

using Seconds = std::chrono::duration<double>;
using Time = std::chrono::sys_time<Seconds>;  // UTC, without leap seconds.

struct Period {
  Time start, end;
  bool operator==(const Period&) const = default;
};

// ISO 8601, from a year alone to fractions of a second. Without an offset it is UTC.
std::optional<Time> timeIn(std::string_view text);

// "2025-06-01T09:30:00Z", with milliseconds if there are any.
std::string timeText(Time time);

}  // namespace tellurion::scene
