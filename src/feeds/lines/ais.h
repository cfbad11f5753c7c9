#pragma once

#include "feeds/lines/line.h"

namespace tellurion::feeds {

// What a message says of the time.
struct AisTime {
  std::optional<int> second;          // Of the minute, when a position was taken.
  std::optional<scene::Time> stated;  // By a base station.
};

// A whole message of ITU-R M.1371, in the characters of NMEA. The report is given no time.
Outcome decodeAis(std::string_view payload, int fillBits, AttributeMaker& attributes,
                  Report& report, AisTime& time);

}  // namespace tellurion::feeds
