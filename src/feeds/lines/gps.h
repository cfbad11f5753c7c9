#pragma once

#include "feeds/formats.h"
#include "feeds/lines/line.h"

namespace tellurion::feeds {

// The NMEA 0183 sentences of one receiver. Those of one fix give reports with the same time.
class Gps {
 public:
  explicit Gps(const DecoderOptions& options)
      : uid_("gps:" + options.receiver), aloft_(options.aloft) {}

  // `type` is as "RMC". The first field is the sentence's address.
  Outcome decode(std::string_view type, Fields& fields, StreamClock& clock,
                 std::vector<Report>& reports);

  bool tellsTime() const { return time_.has_value(); }

 private:
  // What a sentence with a position says.
  struct Sentence {
    bool fixed = true;
    std::optional<double> secondOfDay;
    std::optional<scene::Time> day;
    std::optional<LatLon> place;
    std::optional<double> height, knots, course, satellites, hdop;
    std::string_view quality;
  };
  static std::optional<Sentence> sentenceIn(std::string_view type, Fields& fields);

  void keepTime(double secondOfDay, std::optional<scene::Time> day, StreamClock& clock);
  Outcome decodeFix(const Sentence& sentence, StreamClock& clock, std::vector<Report>& reports);
  Report& add(std::vector<Report>& reports, const StreamClock& clock) const;

  std::string uid_;
  bool aloft_;
  bool fixed_ = false;
  std::optional<scene::Time> time_;
  std::optional<std::pair<double, scene::Time>> height_;
  AttributeMaker attributes_;
};

}  // namespace tellurion::feeds
