#pragma once

#include "feeds/lines/ais.h"
#include "feeds/lines/gps.h"

namespace tellurion::feeds {

// Lines of NMEA 0183, from any talker: it checks them, finds their times, and joins AIS's parts.
class Nmea {
 public:
  explicit Nmea(const DecoderOptions& options) : gps_(options) {}

  Outcome decode(std::string_view line, StreamClock& clock, std::vector<Report>& reports);

 private:
  // What a receiver or a logger put round a sentence.
  struct Tags {
    std::optional<scene::Time> time;
    std::string_view source;
  };
  struct Partial {
    std::string key, payload;
    int next = 0;  // The number of the part that it waits for.
    std::optional<scene::Time> time;
    std::uint64_t line = 0;
  };

  static bool readPrefix(std::string_view prefix, Tags& tags);
  Outcome decodePart(Fields& fields, Tags tags, StreamClock& clock, std::vector<Report>& reports);
  scene::Time timeOf(const AisTime& time, StreamClock& clock);

  Gps gps_;
  AttributeMaker attributes_;
  std::vector<Partial> partials_;
  std::uint64_t line_ = 0;
  bool hasChecksums_ = false, hasTags_ = false;
  std::array<std::optional<scene::Time>, 2> lastTimes_;  // Of ships' reports, in a log.
};

}  // namespace tellurion::feeds
