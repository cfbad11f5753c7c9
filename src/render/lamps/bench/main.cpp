// Prints a table of docs/performance.md: the CPU time that a frame spends on listing and clustering
// lamps.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "base/clock.h"
#include "render/lamps/lamp_clusters.h"
#include "scene/test_stage.h"

namespace {

using namespace tellurion;
using scene::TestStage;

constexpr int kRuns = 300;

// Lamps on a square of 200 m, seen from so many metres south of its middle and half as many up.
void printRow(int count, double range, double metres) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> across(-100, 100);
  TestStage site;
  for (int i = 0; i < count; ++i) {
    site.add(
        {.offset = {across(random), across(random), 3}, .lamp = scene::Lamp{.rangeMetres = range}});
  }
  const auto stage = site.at();
  const Geodetic eye = kWgs84.toGeodetic(TestStage::ecefOf({0, -metres, metres / 2}));
  const View view = viewOf({eye, Degrees(0), Degrees(-30)}, {1920, 1080});

  LampList list;
  LampClusters clusters;
  std::vector<double> listing, clustering;
  using Clock = std::chrono::steady_clock;
  for (int run = 0; run < kRuns; ++run) {
    const auto start = Clock::now();
    list.gather(stage.get(), view.eye);
    list.expose(1 / list.adaptedLux());
    const auto listed = Clock::now();
    clusters.build(list, view.eye, view);
    clustering.push_back(Milliseconds(Clock::now() - listed).count());
    listing.push_back(Milliseconds(listed - start).count());
  }
  std::ranges::sort(listing);
  std::ranges::sort(clustering);
  fmt::print("| {} | {} m | {} | {:.3f} | {:.3f} |\n", count, range,
             metres > 100 ? "Sees them all" : "Among them", listing[kRuns / 2],
             clustering[kRuns / 2]);
}

}  // namespace

int main() {
  fmt::print("| Lamps | Range | Eye | Listing, ms | Clustering, ms |\n|---|---|---|---|---|\n");
  for (const double metres : {260.0, 10.0}) {
    printRow(125, 20, metres);
    printRow(1000, 7, metres);
    printRow(1000, 30, metres);
  }
}
