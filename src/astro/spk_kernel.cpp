#include "astro/spk_kernel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string>
#include <string_view>

#include "astro/spin.h"
#include "base/joined.h"

namespace tellurion::astro {
namespace {

constexpr std::int64_t kBlockBytes = 1024;
constexpr int kJ2000Equator = 1, kJ2000Ecliptic = 17;

bool startsAsKernel(std::string_view head) {
  return head.starts_with("DAF/SPK") || head.starts_with("NAIF/DAF");
}

// The file holds each kind of line ending here, so that a transfer as text shows.
bool wasSentAsText(std::string_view head) {
  using std::literals::operator""sv;
  const std::size_t mark = head.find("FTPSTR:");
  return mark != std::string_view::npos &&
         !head.substr(mark).starts_with("FTPSTR:\r:\n:\r\n:\r\0:\x81:\x10\xce"sv);
}

bool isCount(double number, double most) {
  return number >= 0 && number <= most && number == std::floor(number);
}

int componentsOf(const SpkSegment& segment) {
  return segment.type == 2 ? 3 : 6;
}

struct SeriesSum {
  double value, slope;
};

// By Clenshaw's recurrence.
SeriesSum chebyshev(std::span<const double> coefficients, double x) {
  SeriesSum last{};
  SeriesSum before{};
  for (std::size_t i = coefficients.size() - 1; i > 0; --i) {
    const SeriesSum next{coefficients[i] + 2 * x * last.value - before.value,
                         2 * last.value + 2 * x * last.slope - before.slope};
    before = last;
    last = next;
  }
  return {coefficients[0] + x * last.value - before.value,
          last.value + x * last.slope - before.slope};
}

}  // namespace

template <class Number>
bool SpkKernel::read(std::int64_t byte, std::span<Number> numbers) const {
  char* bytes = reinterpret_cast<char*>(numbers.data());
  file_.clear();
  if (!file_.seekg(byte).read(bytes, static_cast<std::streamsize>(numbers.size_bytes())))
    return false;
  for (std::size_t i = 0; swapped_ && i < numbers.size(); ++i) {
    std::reverse(bytes + i * sizeof(Number), bytes + (i + 1) * sizeof(Number));
  }
  return true;
}

Result<std::shared_ptr<const SpkKernel>> SpkKernel::open(const std::filesystem::path& path,
                                                         const WarningSink& warn) {
  auto kernel = std::make_shared<SpkKernel>();
  kernel->path_ = path;
  kernel->file_.open(path, std::ios::binary);
  if (!kernel->file_) {
    return fail(ErrorKind::kMissing, "{}: it cannot be opened. Check the path and its permissions.",
                path.string());
  }
  if (const Result<> listed = kernel->readDirectory(warn); !listed) return failure(listed);
  kernel->latest_.resize(kernel->segments_.size());
  return kernel;
}

Result<> SpkKernel::readDirectory(const WarningSink& warn) {
  const auto damaged = [&](std::string_view how) {
    return fail(ErrorKind::kCorrupt, "{}: the kernel is {}. Download it again, as a binary file.",
                path_.string(), how);
  };
  std::string head(kBlockBytes, ' ');
  const bool whole = read(0, std::span(head));
  if (!startsAsKernel(head)) {
    return fail(ErrorKind::kInvalid,
                "{}: it is not a binary SPK kernel. Give one such as de440s.bsp.", path_.string());
  }
  if (!whole) return damaged("cut short");
  if (wasSentAsText(head)) return damaged("garbled by a transfer as text");

  // Old files do not state their byte order, but each summary has two doubles and six integers.
  std::array<std::int32_t, 2> shape{};
  swapped_ = read<std::int32_t>(8, shape) && shape[0] != 2;
  std::int32_t first = 0;
  if (!read<std::int32_t>(8, shape) || shape != std::array{2, 6} ||
      !read(76, std::span(&first, 1))) {
    return damaged("damaged in its header");
  }

  std::set<std::string> skipped;
  std::set<double> visited;
  for (double block = first; block != 0;) {
    if (!isCount(block, 1e9) || !visited.insert(block).second) return damaged("damaged");
    const std::int64_t start = (static_cast<std::int64_t>(block) - 1) * kBlockBytes;
    std::array<double, 3> links{};  // The next block, the one before, and the count of summaries.
    if (!read<double>(start, links)) return damaged("cut short");
    if (!isCount(links[2], 25)) return damaged("damaged");
    for (std::int64_t i = 0; i < static_cast<std::int64_t>(links[2]); ++i) {
      std::array<double, 2> span{};
      std::array<std::int32_t, 6> n{};
      if (!read<double>(start + 24 + 40 * i, span) || !read<std::int32_t>(start + 40 + 40 * i, n)) {
        return damaged("cut short");
      }
      SpkSegment segment{n[0], n[1], n[2], n[3], span[0], span[1]};
      segment.address = n[4];
      if (segment.type != 2 && segment.type != 3) {
        skipped.insert(fmt::format("of type {}", segment.type));
      } else if (segment.frame != kJ2000Equator && segment.frame != kJ2000Ecliptic) {
        skipped.insert(fmt::format("in frame {}", segment.frame));
      } else if (readLayout(segment, n[5])) {
        segments_.push_back(segment);
      } else {
        return damaged(fmt::format("cut short or damaged in the segment for body {}", n[0]));
      }
    }
    block = links[0];
  }

  if (skipped.empty()) return segments_.empty() ? Result<>(damaged("empty")) : Result<>();
  const std::string message = fmt::format(
      "{}: its segments {} cannot be read. Use a kernel of type 2 or 3, in J2000 or ECLIPJ2000.",
      path_.string(), joined(skipped, " and "));
  if (segments_.empty()) return fail(ErrorKind::kInvalid, "{}", message);
  if (warn) warn(message);
  return {};
}

bool SpkKernel::readLayout(SpkSegment& segment, std::int64_t lastAddress) {
  constexpr double kMostSeconds = 1e15;
  constexpr double kLongestRecord = 10'000;
  std::array<double, 4> trailer{};
  const std::int64_t size = lastAddress - segment.address + 1 - 4;
  if (segment.address < 1 || size < 1 || !read<double>((lastAddress - 4) * 8, trailer) ||
      !isCount(trailer[2], kLongestRecord) || !isCount(trailer[3], static_cast<double>(size))) {
    return false;
  }
  segment.startSecond = trailer[0];
  segment.recordSeconds = trailer[1];
  segment.recordSize = static_cast<std::int64_t>(trailer[2]);
  segment.records = static_cast<std::int64_t>(trailer[3]);
  return segment.recordSize > 2 && (segment.recordSize - 2) % componentsOf(segment) == 0 &&
         segment.recordSize * segment.records == size && segment.recordSeconds > 0 &&
         std::abs(segment.startSecond) < kMostSeconds && segment.firstSecond > -kMostSeconds &&
         segment.firstSecond <= segment.lastSecond && segment.lastSecond < kMostSeconds;
}

const SpkSegment* SpkKernel::segmentFor(int target, double second) const {
  const auto found = std::find_if(segments_.rbegin(), segments_.rend(), [&](const SpkSegment& one) {
    return one.target == target && second >= one.firstSecond && second <= one.lastSecond;
  });
  return found == segments_.rend() ? nullptr : &*found;
}

Result<State<Icrf>> SpkKernel::stateOf(const SpkSegment& segment, double second) const {
  const auto damaged = [&] {
    return fail(ErrorKind::kCorrupt, "{}: a record for body {} is damaged. Download it again.",
                path_.string(), segment.target);
  };
  const auto index =
      static_cast<std::int64_t>(std::clamp((second - segment.startSecond) / segment.recordSeconds,
                                           0.0, static_cast<double>(segment.records - 1)));
  const std::lock_guard lock(mutex_);
  Record& record = latest_[static_cast<std::size_t>(&segment - segments_.data())];
  if (record.index != index) {
    record.index = -1;
    record.numbers.resize(static_cast<std::size_t>(segment.recordSize));
    if (!read((segment.address - 1 + index * segment.recordSize) * 8, std::span(record.numbers)))
      return damaged();
    record.index = index;
  }

  const double halfSpan = record.numbers[1];
  const double x = (second - record.numbers[0]) / halfSpan;
  const auto terms = static_cast<std::size_t>((segment.recordSize - 2) / componentsOf(segment));
  const auto series = [&](int component) {
    return chebyshev(std::span(record.numbers).subspan(2 + terms * component, terms), x);
  };
  State<Icrf> state;
  double total = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const SeriesSum sum = series(axis);
    state.position.xyz[axis] = sum.value;
    state.velocity.xyz[axis] = segment.type == 2 ? sum.slope / halfSpan : series(axis + 3).value;
    total += std::abs(sum.value) + std::abs(state.velocity.xyz[axis]);
  }
  if (std::isnan(x + total) || std::abs(x) > 1.001 || total > 1e20) return damaged();
  if (segment.frame == kJ2000Ecliptic) {
    const glm::dmat3 turn = icrfFromPlane(kEclipticPole);
    state = {{turn * state.position.xyz}, {turn * state.velocity.xyz}};
  }
  return state * 1000;
}

}  // namespace tellurion::astro
