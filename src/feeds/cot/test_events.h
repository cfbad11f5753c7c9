#pragma once

#include <fmt/core.h>

#include "feeds/cot/cot_decoder.h"

namespace tellurion::feeds::cot {

struct TestEvent {
  std::string uid = "u1", type = "a-f-G-U-C", detail;
  scene::Time time = *scene::timeIn("2030-05-01T12:00:00Z");
  double life = 60;
  std::string point = "lat='47.25' lon='11.5' hae='812.5' ce='9.5' le='9999999.0'";

  std::string xml() const {
    return fmt::format(
        "<event version='2.0' uid='{}' type='{}' how='m-g' time='{}' start='{}' stale='{}'>"
        "<point {}/><detail>{}</detail></event>",
        uid, type, scene::timeText(time), scene::timeText(time),
        scene::timeText(time + scene::Seconds(life)), point, detail);
  }
};

struct Decoded {
  std::vector<Report> reports;
  DecoderCounts counts;
};

inline Decoded decodeAll(std::string_view bytes, std::size_t piece = SIZE_MAX / 2) {
  const auto decoder = cotDecoder();
  Decoded all;
  for (std::size_t at = 0; at < bytes.size(); at += piece)
    decoder->feed(bytes.substr(at, piece), {}, all.reports);
  decoder->finish({}, all.reports);
  all.counts = decoder->counts;
  return all;
}

}  // namespace tellurion::feeds::cot
