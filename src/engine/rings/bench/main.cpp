// Times the refresh of a coverage ring that is dragged, from its new place to the texture's bytes.
#include <algorithm>

#include "base/clock.h"
#include "base/text.h"
#include "engine/rings/survey.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

constexpr int kSteps = 41;
constexpr double kStepMetres = 150;

Result<> run(const std::string& dem, LatLon start, double metres) {
  const auto world = openWorld({&dem, 1}, {}, [](const std::string&) {});
  if (!world) return failure(world);
  const Surveyor surveyor = surveyorOf(*world);
  for (const bool coarse : {false, true}) {
    std::vector<double> times;
    RingCoverage last;
    for (int step = 0; step <= kSteps; ++step) {
      const Lookout lookout{.centre = {destination(start, {step * kStepMetres, Degrees(60)})},
                            .outerMetres = metres};
      const Instant begun = steadyNow();
      last = surveyor({scene::Id{1}, lookout, coarse, /*moved=*/true}, {})->coverage;
      times.push_back(Milliseconds(steadyNow() - begun).count());
      if (!last.fault.empty()) return fail(ErrorKind::kInvalid, "{}", last.fault);
    }
    const double first = times.front();
    times.erase(times.begin());
    std::ranges::sort(times);
    fmt::print("{}, {:.1f} m cells: first {:.1f} ms, then median {:.1f} ms, worst {:.1f} ms\n",
               coarse ? "coarse" : "exact", last.cellMetres, first, times[kSteps / 2],
               times.back());
  }
  return {};
}

}  // namespace
}  // namespace tellurion

int main(int count, char** words) {
  using namespace tellurion;
  const auto number = [&](int index) { return numberIn<double>(words[index]); };
  if (count != 5 || !number(2) || !number(3) || !number(4)) {
    fmt::print(stderr, "Usage: bench-rings DEM LATITUDE LONGITUDE RANGE_METRES\n");
    return 2;
  }
  const auto done = run(words[1], latLon(*number(2), *number(3)), *number(4));
  if (!done) fmt::print(stderr, "{}\n", done.error().message);
  return done ? 0 : 1;
}
