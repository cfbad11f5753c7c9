#pragma once

#include <unordered_map>

#include "feeds/lines/line.h"

namespace tellurion::feeds {

// ADS-B as the lines of a BaseStation socket. Each tells a part, so heights are kept by address.
class BaseStation {
 public:
  static bool claims(std::string_view line);

  Outcome decode(std::string_view line, StreamClock& clock, std::vector<Report>& reports);

 private:
  struct Aircraft {
    std::optional<double> pressureFeet, geometricFeet;
    scene::Time heard, geometricAt;
    bool onGround = false;
  };
  Aircraft& aircraftAt(const std::string& uid, scene::Time time);

  std::unordered_map<std::string, Aircraft> aircraft_;
  AttributeMaker attributes_;
};

}  // namespace tellurion::feeds
