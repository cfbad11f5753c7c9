#include "render/post/metering.h"

#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tellurion {
namespace {

constexpr float kLargestHalf = 65504;
constexpr glm::vec3 kLuminance(0.2126F, 0.7152F, 0.0722F);  // ITU-R BT.709.

constexpr double kUsualLight = 0.22;     // Of a landscape and its sky at noon.
constexpr double kBrightestLight = 1.5;  // What the brightest tenth of a picture may have.
// So that a forest stays dark and a glacier white.
constexpr double kToleratedStops = 0.7;
constexpr double kAdaptation = 0.65;
constexpr double kMostStopsByDay = 2, kMostStopsByNight = 0.3, kMostStopsUnderNoon = 1.25;

constexpr Milliseconds kAdaptationTime{350};
constexpr double kLeastStopsPerSecond = 0.25;

// Nothing within the tolerance, and then a smooth start.
double beyond(double stops, double tolerance) {
  const double excess = std::max(std::abs(stops) - tolerance / 2, 0.0);
  return std::copysign(excess * excess / (excess + tolerance), stops);
}

}  // namespace

glm::vec4 lightOf(glm::u16vec4 halves) {
  const glm::vec4 light = glm::unpackHalf(halves);
  return glm::mix(glm::clamp(light, 0.0F, kLargestHalf), glm::vec4(0), glm::isnan(light));
}

glm::u16vec4 halvesOf(const glm::vec4& light) {
  return glm::packHalf(glm::min(light, kLargestHalf));
}

double meteredStops(std::span<const glm::vec4> cells, const Expectation& expectation) {
  std::vector<double> logs;
  for (const glm::vec4& cell : cells) {
    if (cell.a > 0.5F)
      logs.push_back(std::log2(glm::dot(glm::vec3(cell), kLuminance) / cell.a + 1e-5));
  }
  if (logs.empty() || expectation.trust == 0) return 0;
  std::ranges::sort(logs, std::greater());
  const auto count = static_cast<double>(logs.size());

  // A mean of cube roots, so that neither the Sun nor a black sky decides it.
  double roots = 0;
  for (const double value : logs) roots += std::exp2(value / 3);
  const double lack =
      std::log2(kUsualLight * expectation.brightness) - 3 * std::log2(roots / count);

  const auto tenth = (std::ssize(logs) + 9) / 10;
  const double brightest =
      std::accumulate(logs.begin(), logs.begin() + tenth, 0.0) / static_cast<double>(tenth);
  const double room = 0.85 * (std::log2(kBrightestLight) - brightest);

  const double day = glm::smoothstep(0.25, 0.7, expectation.brightness);
  return expectation.trust * std::clamp(std::min(kAdaptation * beyond(lack, kToleratedStops), room),
                                        -kMostStopsUnderNoon - expectation.headroom,
                                        std::lerp(kMostStopsByNight, kMostStopsByDay, day));
}

double adaptedStops(double stops, double target, Milliseconds elapsed) {
  const double gap = std::abs(target - stops);
  const double step = gap * -std::expm1(-elapsed / kAdaptationTime) +
                      kLeastStopsPerSecond * elapsed / std::chrono::seconds(1);
  return step >= gap ? target : stops + std::copysign(step, target - stops);
}

double glowWithin(double radius) {
  double share = 0;
  for (const GlowLobe& lobe : kGlowLobes) {
    share += lobe.share * (1 - lobe.radius / std::hypot(lobe.radius, radius));
  }
  return share;
}

}  // namespace tellurion
