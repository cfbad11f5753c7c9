#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "feeds/report.h"

namespace tellurion::feeds {

inline constexpr std::size_t kMaxMessageBytes = 2 << 20;

struct DecoderCounts {
  std::uint64_t decoded = 0;
  std::uint64_t ignored = 0;    // Well formed, but of a kind that tells nothing here.
  std::uint64_t malformed = 0;  // Or longer than kMaxMessageBytes.

  DecoderCounts& operator+=(const DecoderCounts& more) {
    decoded += more.decoded;
    ignored += more.ignored;
    malformed += more.malformed;
    return *this;
  }
  DecoderCounts operator-(const DecoderCounts& less) const {
    return {decoded - less.decoded, ignored - less.ignored, malformed - less.malformed};
  }
};

// Turns one stream into reports. No input is an error: what is malformed is counted and skipped.
class Decoder {
 public:
  virtual ~Decoder() = default;

  // The bytes may begin and end anywhere in a message.
  virtual void feed(std::string_view bytes, scene::Time received, std::vector<Report>& reports) = 0;
  // At the end of a datagram or a file, where a message ends too.
  virtual void finish(scene::Time received, std::vector<Report>& reports) = 0;

  DecoderCounts counts;
  // The first time, with its date, that a stream of lines has stated.
  std::optional<scene::Time> firstStated;
};

}  // namespace tellurion::feeds
