// How a picture's own light corrects its exposure, and how that light spreads as bloom. No Vulkan.
#pragma once

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cmath>
#include <memory>
#include <optional>

#include "base/clock.h"
#include "tiles/raster.h"

namespace tellurion {

// As the device holds it, in half floats. Alpha is the share that is not background.
using HalfLight = Raster<glm::u16vec4>;
glm::vec4 lightOf(glm::u16vec4 halves);  // Finite, and not negative.
glm::u16vec4 halvesOf(const glm::vec4& light);

// A picture's light, spread out.
struct Glow {
  HalfLight light;
  glm::dvec2 low, high;  // What it covers, as in View.
};

// What the place and the time lead one to expect of a picture.
struct Expectation {
  double brightness = 1;  // Of a landscape, as a share of noon's, once exposed.
  double headroom = 0;    // The stops by which it is exposed more than noon is.
  double trust = 1;       // 0 where the picture must not correct the exposure.
};

struct Metering {
  enum class Source : std::uint8_t {
    kFrame,  // The frame alone decides.
    kLive,   // It moves from `stops` towards that.
    kGiven,  // `stops` and `glow` hold, because the frame is a part or a sample of a picture.
  };
  Source source = Source::kFrame;
  bool supersampled = false;  // Its edges then need no smoothing.

  std::optional<double> stops;  // Added to the exposure. Nothing before the first frame.
  Milliseconds sinceLast{0};    // In a live view.
  bool settled = true;          // Another frame of the same view would not change it.

  // Each frame that is not live leaves these.
  std::shared_ptr<const Glow> glow;  // Null without bloom.
  Expectation expectation;
  double chosenStops = 0;  // Environment::exposureStops.
  double exposure = 1;     // Daylight::exposure.

  double gain() const { return std::exp2(stops.value_or(0) + chosenStops); }
};

// From the mean light of each cell of a picture.
double meteredStops(std::span<const glm::vec4> cells, const Expectation& expectation);

// It arrives in a finite time.
double adaptedStops(double stops, double target, Milliseconds elapsed);

// Bloom spreads a point as the sum of two lobes, each a / 2π(a² + r²)^1.5 (Moffat's profile with
// β = 1.5): a fine glare and a wide veil. Their radii `a` are shares of the picture's longer side.
struct GlowLobe {
  double radius, share;
};
inline constexpr std::array<GlowLobe, 2> kGlowLobes{{{0.003, 0.72}, {0.045, 0.28}}};

// The share of a point's glow that lies within a radius.
double glowWithin(double radius);

}  // namespace tellurion
