#include "render/night/city_fabric.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "render/night/night_params.h"

namespace tellurion {
namespace {

enum Channel : std::uint8_t { kRoads, kStreets, kFloodlights, kTowns };

constexpr int kSide = glsl::kFabricSide;

// Lengths are in texels: 8 m among the streets, and 256 m among the towns.
class Fabric {
 public:
  Raster<glm::vec4> draw() && {
    drawStreets();
    drawTowns();
    glm::dvec4 sum(0);
    for (const glm::vec4& texel : texels_.pixels) sum += texel;
    const glm::vec4 scale = static_cast<double>(texels_.pixels.size()) / sum;
    for (glm::vec4& texel : texels_.pixels) texel *= scale;
    return std::move(texels_);
  }

 private:
  // One site in each cell of a grid that repeats.
  struct Sites {
    Raster<glm::vec2> offsets;

    float spacing() const { return static_cast<float>(kSide) / static_cast<float>(offsets.width); }
    glm::vec2 at(int x, int y) const {
      const int side = offsets.width;
      return (glm::vec2(x, y) + offsets.at((x + side) % side, (y + side) % side)) * spacing();
    }
    bool isNearest(int x, int y, glm::vec2 point) const {
      const float own = glm::distance(point, at(x, y));
      for (int i = 0; i < 9; ++i) {
        if (glm::distance(point, at(x + i % 3 - 1, y + i / 3 - 1)) < own) return false;
      }
      return true;
    }
  };

  // The standard fixes the engine's numbers, but not those of its distributions.
  float chance() { return static_cast<float>(engine_() >> 8) / (1 << 24); }
  glm::vec2 anywhere() { return {chance(), chance()}; }
  glm::vec2 anyDirection() {
    const float angle = 2 * std::numbers::pi_v<float> * chance();
    return {std::cos(angle), std::sin(angle)};
  }
  // Mostly near 1, and now and then near `most`.
  float rarelyLarge(float most) { return 1 / (chance() + 1 / most); }

  Sites scatter(int side) {
    Sites sites{{side, side}};
    for (glm::vec2& offset : sites.offsets.pixels) offset = anywhere();
    return sites;
  }

  void add(Channel channel, glm::vec2 point, float light) {
    const glm::ivec2 texel = glm::ivec2(glm::floor(point)) & (kSide - 1);
    texels_.at(texel.x, texel.y)[channel] += light;
  }

  // A gently bent row of lights.
  void road(Channel channel, glm::vec2 from, glm::vec2 to, float spacing, float light) {
    const glm::vec2 run = to - from;
    const glm::vec2 bend = glm::vec2(-run.y, run.x) * (chance() - 0.5F) * 0.5F;
    const int count = static_cast<int>(glm::length(run) / spacing) + 1;
    for (int i = 0; i < count; ++i) {
      const float t = static_cast<float>(i) / static_cast<float>(count);
      add(channel, from + run * t + bend * t * (1 - t), light * (0.5F + chance()));
    }
  }

  // Districts, each with its own grid of streets, and main roads from one to the next.
  void drawStreets() {
    const Sites districts = scatter(9);
    for (int y = 0; y < districts.offsets.height; ++y) {
      for (int x = 0; x < districts.offsets.width; ++x) {
        for (const glm::vec2 to : {districts.at(x + 1, y), districts.at(x, y + 1)}) {
          if (chance() < 0.7F) road(kRoads, districts.at(x, y), to, 3.5F, rarelyLarge(8));
        }
        const bool park = chance() < 0.12F;
        if (!park) drawDistrict(districts, x, y);
      }
    }
    for (int i = 0; i < 140; ++i) {
      const glm::vec2 yard = anywhere() * static_cast<float>(kSide);
      for (int lamps = static_cast<int>(rarelyLarge(50)); lamps > 0; --lamps) {
        add(kFloodlights, yard + anywhere() * 14.0F, rarelyLarge(6));
      }
    }
    for (int i = 0; i < 5000; ++i) {
      add(kFloodlights, anywhere() * static_cast<float>(kSide), 0.1F * rarelyLarge(200));
    }
  }

  void drawDistrict(const Sites& districts, int x, int y) {
    constexpr int kBlocks = 14;  // Each way from the centre, which is enough to fill it.
    constexpr float kLampSpacing = 4;
    const glm::vec2 along = anyDirection();
    const std::array sides{along * (9 + 5 * chance()),
                           glm::vec2(-along.y, along.x) * (12 + 12 * chance())};
    const float brightness = 0.4F + chance();
    for (int way = 0; way < 2; ++way) {
      const int lamps = static_cast<int>(std::lround(glm::length(sides[way]) / kLampSpacing));
      for (int street = -kBlocks; street <= kBlocks; ++street) {
        const float light = brightness * rarelyLarge(4);
        for (int block = -kBlocks; block < kBlocks; ++block) {
          const glm::vec2 corner = districts.at(x, y) +
                                   sides[1 - way] * static_cast<float>(street) +
                                   sides[way] * static_cast<float>(block);
          if (chance() < 0.25F || !districts.isNearest(x, y, corner)) continue;
          for (int lamp = 0; lamp < lamps; ++lamp) {
            const float share = static_cast<float>(lamp) / static_cast<float>(lamps);
            add(kStreets, corner + sides[way] * share, light * rarelyLarge(5));
          }
        }
      }
    }
  }

  // Houses strung along lanes that wander out from a centre.
  void drawTown(glm::vec2 centre, float radius) {
    for (int lanes = 2 + static_cast<int>(5 * radius); lanes > 0; --lanes) {
      glm::vec2 point = centre;
      const glm::vec2 outward = anyDirection();
      for (int steps = 1 + static_cast<int>(4 * radius * chance()); steps > 0; --steps) {
        add(kTowns, point, 1);
        point += 0.4F * outward + 0.7F * anyDirection();
      }
    }
  }

  // Many villages and few cities, as Zipf's law has it.
  void drawTowns() {
    const Sites towns = scatter(20);
    for (int y = 0; y < towns.offsets.height; ++y) {
      for (int x = 0; x < towns.offsets.width; ++x) {
        drawTown(towns.at(x, y), 2.4F * std::sqrt(rarelyLarge(20)));
        for (const glm::vec2 to :
             {towns.at(x + 1, y), towns.at(x, y + 1), towns.at(x + 1, y + 1)}) {
          if (chance() < 0.55F) road(kTowns, towns.at(x, y), to, 1.3F, 0.12F * rarelyLarge(3));
        }
      }
    }
    for (int i = 0; i < 5000; ++i) {
      const glm::vec2 centre = anywhere() * static_cast<float>(kSide);
      drawTown(centre, 0.5F * std::sqrt(rarelyLarge(20)));
    }
    // Every lane starts at the centre, which would outshine the rest.
    for (glm::vec4& texel : texels_.pixels) texel[kTowns] /= 1 + texel[kTowns] / 3;
  }

  Raster<glm::vec4> texels_{kSide, kSide, glm::vec4(0)};
  std::mt19937 engine_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the pattern must not change.
};

}  // namespace

Raster<glm::vec4> cityFabric() {
  return Fabric().draw();
}

}  // namespace tellurion
