// Writes SPK kernels, for tests.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

namespace tellurion::astro {

// Each record holds the coefficients of x, y and z in km, and for type 3 those of the velocity.
struct MadeSegment {
  int target = 0, centre = 0;
  std::vector<std::vector<double>> records;
  double firstSecond = -1e9, lastSecond = 1e9;
  int type = 2, frame = 1;
};

inline std::string kernelBytes(const std::vector<MadeSegment>& segments, bool bigEndian = false) {
  constexpr std::size_t kInBlock = 25;
  const std::size_t blocks = (segments.size() + kInBlock - 1) / kInBlock;
  std::string bytes((1 + 2 * blocks) * 1024, '\0');
  const auto put = [&]<class Number>(std::size_t at, Number number) {
    bytes.resize(std::max(bytes.size(), at + sizeof number));
    std::memcpy(&bytes[at], &number, sizeof number);
    if (bigEndian) std::reverse(&bytes[at], &bytes[at] + sizeof number);
  };
  const auto append = [&](double number) { put(bytes.size(), number); };
  std::memcpy(bytes.data(), "DAF/SPK ", 8);
  std::memcpy(&bytes[88], bigEndian ? "BIG-IEEE" : "LTL-IEEE", 8);
  put(8, 2);
  put(12, 6);
  put(76, 2);
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const MadeSegment& segment = segments[i];
    const auto first = static_cast<int>(bytes.size() / 8 + 1);
    const auto count = static_cast<double>(segment.records.size());
    const double span = (segment.lastSecond - segment.firstSecond) / count;
    double middle = segment.firstSecond + span / 2;
    for (const std::vector<double>& record : segment.records) {
      append(middle);
      append(span / 2);
      std::ranges::for_each(record, append);
      middle += span;
    }
    for (const double number :
         {segment.firstSecond, span, static_cast<double>(segment.records[0].size() + 2), count}) {
      append(number);
    }

    const std::size_t block = i / kInBlock;
    const std::size_t start = (1 + 2 * block) * 1024;
    put(start, block + 1 < blocks ? static_cast<double>(2 * block + 4) : 0.0);
    put(start + 16, static_cast<double>(i % kInBlock + 1));
    std::size_t at = start + 24 + 40 * (i % kInBlock);
    put(at, segment.firstSecond);
    put(at += 8, segment.lastSecond);
    at += 4;
    for (const int number : {segment.target, segment.centre, segment.frame, segment.type, first,
                             static_cast<int>(bytes.size() / 8)}) {
      put(at += 4, number);
    }
  }
  return bytes;
}

}  // namespace tellurion::astro
