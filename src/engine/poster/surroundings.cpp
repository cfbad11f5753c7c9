#include "engine/poster/surroundings.h"

#include <glm/glm.hpp>

#include <numbers>

#include "base/vectorised.h"

namespace tellurion {
namespace {

// The glow is that of a picture of about 60°, whose side is one radian.
constexpr double kTexelRadians = 0.012;
// A cell's lobe is wider than the cell, or an even sky would glow in lumps.
constexpr float kWidening = 8;

using Floats = std::vector<float>;

// The texels of a glow, one array for each component.
struct Texels {
  std::array<Floats, 3> direction, light;
};

TELLURION_VECTORISED void addLobe(const std::array<Floats, 3>& direction, glm::vec3 middle,
                                  float radius, glm::vec3 flux, float* __restrict red,
                                  float* __restrict green, float* __restrict blue) {
  const float *x = direction[0].data(), *y = direction[1].data(), *z = direction[2].data();
  const glm::vec3 scaled = flux * radius / (2 * std::numbers::pi_v<float>);
  for (std::size_t i = 0; i < direction[0].size(); ++i) {
    const glm::vec3 chord = glm::vec3(x[i], y[i], z[i]) - middle;
    const float squared = radius * radius + glm::dot(chord, chord);
    const float share = 1 / (squared * std::sqrt(squared));
    red[i] += share * scaled.r;
    green[i] += share * scaled.g;
    blue[i] += share * scaled.b;
  }
}

}  // namespace

void Surroundings::add(const View& face, const HalfLight& light) {
  const int side = light.width / kCellsPerFace;
  const double pixel = face.pixelMetres(1);
  for (int cell = 0; cell < kCellsPerFace * kCellsPerFace; ++cell) {
    glm::dvec4 sum(0);
    glm::dvec3 flux(0), moment(0);
    for (int i = 0; i < side * side; ++i) {
      const glm::ivec2 at = side * glm::ivec2(cell % kCellsPerFace, cell / kCellsPerFace) +
                            glm::ivec2(i % side, i / side);
      const glm::dvec4 own = lightOf(light.at(at.x, at.y));
      const glm::dvec3 direction = face.rayThrough(glm::dvec2(at) + 0.5).direction;
      const double cosine = glm::dot(direction, face.ecefFromView[2]);
      const glm::dvec3 arriving = glm::dvec3(own) * pixel * pixel * cosine * cosine * cosine;
      sum += own;
      flux += arriving;
      moment += direction * (arriving.r + arriving.g + arriving.b);
    }
    cells_.emplace_back(sum / static_cast<double>(side * side));
    if (const double total = flux.r + flux.g + flux.b; total > 0) {
      const double spread = std::max(1 - glm::dot(moment, moment) / (total * total), 0.0);
      sources_.push_back({glm::normalize(moment), flux, static_cast<float>(spread)});
    }
  }
}

Glow Surroundings::glowOver(const View& view) const {
  View coarse = view;
  coarse.size = glm::ceil((view.high - view.low) / kTexelRadians);
  // The spline reads two texels beyond the view.
  coarse = coarse.part({glm::ivec2(-2), coarse.size + 4});
  Glow glow{{coarse.size.x, coarse.size.y}, coarse.low, coarse.high};
  Texels texels;
  for (int i = 0; i < coarse.size.x * coarse.size.y; ++i) {
    const glm::ivec2 texel(i % coarse.size.x, i / coarse.size.x);
    const glm::vec3 direction = coarse.rayThrough(glm::dvec2(texel) + 0.5).direction;
    for (int axis = 0; axis < 3; ++axis) texels.direction[axis].push_back(direction[axis]);
  }
  auto& [red, green, blue] = texels.light;
  red = green = blue = Floats(glow.light.pixels.size());
  for (const Source& source : sources_) {
    for (const GlowLobe& lobe : kGlowLobes) {
      const auto own = static_cast<float>(std::max(lobe.radius, kTexelRadians / 2));
      addLobe(texels.direction, source.direction, std::sqrt(own * own + kWidening * source.spread),
              source.flux * static_cast<float>(lobe.share), red.data(), green.data(), blue.data());
    }
  }
  for (std::size_t i = 0; i < red.size(); ++i)
    glow.light.pixels[i] = halvesOf({red[i], green[i], blue[i], 1});
  return glow;
}

}  // namespace tellurion
