// The formats that feeds and logs come in.
#pragma once

#include <array>
#include <memory>

#include "feeds/decoder.h"

namespace tellurion::feeds {

// With kDetected, lines of all the formats but Cursor-on-Target may be mixed.
enum class Format : std::uint8_t { kDetected, kNmea, kBaseStation, kJsonLines, kGpsd, kCot };
inline constexpr auto kFormatNames =
    std::to_array<std::string_view>({"auto", "nmea", "sbs", "json", "gpsd", "cot"});

struct DecoderOptions {
  Format format = Format::kDetected;
  std::string receiver = "GPS";  // The name of a GPS unit, which states none itself.
  bool aloft = false;            // That unit is drawn at its height.
  // It is a log: a line without a time takes that of the lines before it, if they had one.
  bool recorded = false;
};

std::unique_ptr<Decoder> makeDecoder(const DecoderOptions& options = {});

// Whether the start of a file is mostly NMEA, BaseStation or JSON lines with positions.
bool looksLikeLog(std::string_view start);

}  // namespace tellurion::feeds
