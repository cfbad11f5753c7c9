// Prints the table of docs/performance.md: the time of each instruction set, on one thread.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "noise/simplex.h"

namespace {

using namespace tellurion::noise;

constexpr std::size_t kPoints = 1 << 15;
constexpr int kRuns = 40;
constexpr Octaves kOctaves{.seed = 1, .count = 5};

template <std::size_t N>
void printRow() {
  std::mt19937 random(N);
  std::uniform_real_distribution<float> coordinate(-100, 100);
  std::array<std::vector<float>, N> axes;
  Points<N> points;
  for (std::size_t axis = 0; axis < N; ++axis) {
    for (std::size_t i = 0; i < kPoints; ++i) axes[axis].push_back(coordinate(random));
    points[axis] = axes[axis];
  }

  std::vector<float> values(kPoints);
  std::vector<double> best(instructionSets().size(), 1e9);
  for (int run = 0; run < kRuns; ++run) {
    for (std::size_t set = 0; set < best.size(); ++set) {
      const std::clock_t start = std::clock();
      simplex<N>(kOctaves, points, values, instructionSets()[set]);
      const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      best[set] = std::min(best[set], seconds * 1e9 / kPoints / kOctaves.count);
    }
  }
  fmt::print("| {}D |", N);
  for (const double time : best) fmt::print(" {:.2f} ns, {:.1f}× |", time, best[0] / time);
  fmt::print("\n");
}

}  // namespace

int main() {
  fmt::print("| Noise | Scalar | SSE2 | AVX2 | AVX-512 |\n|---|---|---|---|---|\n");
  printRow<2>();
  printRow<3>();
  printRow<4>();
}
