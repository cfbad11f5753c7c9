// Times the placing of every body, in processor time. Its arguments are SPK kernels to use.
#include <fmt/core.h>

#include <span>

#include "astro/solar_system.h"
#include "astro/spk_kernel.h"
#include "base/system.h"

using namespace tellurion;

int main(int count, char** arguments) {
  const Milliseconds start = threadCpuTime();
  auto system = astro::SolarSystem::builtIn();
  for (const char* path : std::span(arguments, count).subspan(1)) {
    if (!system) break;
    system = astro::SpkKernel::open(path, {}).and_then([&](const auto& kernel) {
      return (*system)->with({path, {}, kernel});
    });
  }
  if (!system) {
    fmt::print(stderr, "{}\n", system.error().message);
    return 1;
  }
  const auto bodies = (*system)->bodies();
  fmt::print("Reading {} bodies: {:.2f} ms\n", bodies.size(), (threadCpuTime() - start).count());

  constexpr int kFrames = 2000;
  for (const double days : {1 / 86400.0 / 60, 0.1, 5.0}) {
    const Milliseconds before = threadCpuTime();
    for (int frame = 0; frame < kFrames; ++frame) {
      if ((*system)->statesFrom(bodies.back(), {frame * days}).empty()) return 1;
    }
    fmt::print("Placing all, {:.2g} days apart: {:.1f} µs\n", days,
               (threadCpuTime() - before).count() * 1000 / kFrames);
  }
}
