// Records a generated day to the file given, and times opening it and seeking in it. The second and
// third arguments are the hours and the number of things, each of which reports once a second. All
// on one thread, in CPU time.
#include <random>

#include "base/system.h"
#include "base/text.h"
#include "feeds/recording/encoder.h"
#include "feeds/recording/player.h"

namespace tellurion::feeds {
namespace {

using scene::Seconds;

constexpr scene::Time kStart{Seconds(1'780'000'000)};

// Ships on slow circles, as exact as AIS states them.
Report reportOf(int thing, int second) {
  const double angle = thing + second / 900.0;
  const int row = thing / 25;
  const auto rounded = [](double degrees) { return std::round(degrees * 6e5) / 6e5; };
  return {.uid = fmt::format("mmsi:{}", 211'000'000 + thing),
          .time = kStart + Seconds(second),
          .position = scene::Position{latLon(rounded(50 + row * 0.1 + 0.04 * std::sin(angle)),
                                             rounded(thing % 25 * 0.1 - 0.06 * std::cos(angle)))},
          .metresPerSecond = 5,
          .course = Degrees(std::round(std::fmod(angle * 57.3, 360)))};
}

void record(const char* file, int seconds, int things) {
  std::ofstream out(file, std::ios::binary);
  RecordingEncoder encoder({}, kStart);
  for (int half = 0; half < 2 * seconds; ++half) {
    for (int thing = half % 2; thing < things; thing += 2)
      encoder.report(reportOf(thing, half / 2), kStart + Seconds(half / 2.0));
    out << textIn(encoder.take());
  }
}

int run(const char* file, double hours, int things) {
  const int seconds = static_cast<int>(hours * 3600);
  Milliseconds began = threadCpuTime();
  const auto lap = [&] {
    const Milliseconds before = std::exchange(began, threadCpuTime());
    return (began - before).count();
  };
  record(file, seconds, things);
  const double recording = lap();
  const auto opened = Recording::open(file, {});
  if (!opened) return 1;
  const double opening = lap();

  PicturePlayer player(*opened);
  std::mt19937 random(1);
  std::vector<double> seeks;
  for (int i = 0; i < 101; ++i) {
    player.seek(kStart + Seconds(random() % seconds));
    player.layer();
    seeks.push_back(lap());
  }
  std::ranges::sort(seeks);
  const auto bytes = static_cast<double>((*opened)->bytes());
  fmt::print("| {} h | {:.0f} MB | {:.2f}% | {:.0f} ms | {:.1f} ms | {:.1f} ms | {:.0f} MiB |\n",
             hours, bytes / 1e6, recording / 10 / seconds, opening, seeks[50], seeks.back(),
             peakResidentMebibytes());
  return 0;
}

}  // namespace
}  // namespace tellurion::feeds

int main(int count, char** words) {
  using tellurion::numberIn;
  if (count != 4) return 2;
  return tellurion::feeds::run(words[1], numberIn(words[2]).value_or(1),
                               numberIn<int>(words[3]).value_or(500));
}
