// JPL's ephemeris files, as NAIF's "DAF Required Reading" and "SPK Required Reading" lay them out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "astro/frames.h"
#include "base/result.h"

namespace tellurion::astro {

// The motion of one body from another over a span of time.
struct SpkSegment {
  int target = 0, centre = 0;  // As NAIF numbers them.
  int frame = 0, type = 0;
  double firstSecond = 0, lastSecond = 0;  // Of TDB, since J2000.

  // Its records of Chebyshev coefficients, each for an equal span. Sizes count doubles.
  double startSecond = 0, recordSeconds = 0;
  std::int64_t address = 0, recordSize = 0, records = 0;
};

// Reads a record when it is needed, so a file of gigabytes opens at once. Any thread may call it.
class SpkKernel {
 public:
  // It takes types 2 and 3 in the J2000 equator or ecliptic. `warn` hears of other segments.
  [[nodiscard]] static Result<std::shared_ptr<const SpkKernel>> open(
      const std::filesystem::path& path, const WarningSink& warn);

  const std::filesystem::path& path() const { return path_; }
  std::span<const SpkSegment> segments() const { return segments_; }

  // The last segment that covers the target then, or null.
  const SpkSegment* segmentFor(int target, double second) const;
  // Of the target from the centre. The segment is one of this kernel's.
  [[nodiscard]] Result<State<Icrf>> stateOf(const SpkSegment& segment, double second) const;

 private:
  struct Record {
    std::int64_t index = -1;
    std::vector<double> numbers;
  };

  Result<> readDirectory(const WarningSink& warn);
  bool readLayout(SpkSegment& segment, std::int64_t lastAddress);
  template <class Number>
  bool read(std::int64_t byte, std::span<Number> numbers) const;

  std::filesystem::path path_;
  bool swapped_ = false;
  std::vector<SpkSegment> segments_;

  mutable std::mutex mutex_;
  mutable std::ifstream file_;
  mutable std::vector<Record> latest_;  // Of each segment.
};

}  // namespace tellurion::astro
