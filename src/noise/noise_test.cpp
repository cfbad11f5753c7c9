#include <gtest/gtest.h>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>
#include <thread>

#include "noise/simplex.h"
#include "noise/tileable.h"

namespace tellurion::noise {
namespace {

template <class Vector>
class Simplex : public testing::Test {
 protected:
  static constexpr std::size_t kN = Vector::length();
  static constexpr std::size_t kCount = 50'003;

  Simplex() {
    std::mt19937 random(7);  // Its distributions differ between libraries, but it does not.
    for (auto& axis : axes_) {
      for (std::size_t i = 0; i < kCount; ++i) {
        axis.push_back(static_cast<float>(random() >> 12) / 4096 - 128);
      }
    }
  }

  Points<kN> part(std::size_t first, std::size_t count) const {
    Points<kN> points;
    for (std::size_t axis = 0; axis < kN; ++axis) points[axis] = {&axes_[axis][first], count};
    return points;
  }

  std::vector<float> values(const Octaves& octaves,
                            InstructionSet set = instructionSets().back()) const {
    std::vector<float> result(kCount);
    simplex<kN>(octaves, part(0, kCount), result, set);
    return result;
  }

  Vector point(std::size_t index) const {
    Vector result;
    for (int axis = 0; axis < Vector::length(); ++axis) result[axis] = axes_[axis][index];
    return result;
  }

  std::array<std::vector<float>, kN> axes_;
};
using Vectors = testing::Types<glm::vec2, glm::vec3, glm::vec4>;
TYPED_TEST_SUITE(Simplex, Vectors);

constexpr Octaves kFive{.seed = 42, .count = 5, .frequency = 0.7F, .lacunarity = 2.1F};

std::uint32_t digestOf(const std::vector<float>& values) {
  std::uint32_t digest = 2166136261;
  for (const float value : values)
    digest = (digest ^ std::bit_cast<std::uint32_t>(value)) * 16777619;
  return digest;
}

double meanProduct(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) / static_cast<double>(a.size());
}

// The definition: a sum over every corner of the skewed cell, with no choice of a simplex.
double plainNoise(std::uint32_t seed, const std::vector<double>& point) {
  const auto n = static_cast<double>(point.size());
  const double skew = std::accumulate(point.begin(), point.end(), 0.0) * (std::sqrt(n + 1) - 1) / n;
  const std::array<std::uint32_t, 4> keys{0x9E3779B1, 0x85EBCA77, 0xC2B2AE3D, 0x27D4EB2F};
  double sum = 0;
  for (unsigned corner = 0; corner < 1U << point.size(); ++corner) {
    std::vector<double> lattice;
    std::uint32_t key = seed;
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      lattice.push_back(std::floor(point[axis] + skew) + ((corner >> axis) & 1));
      key += keys[axis] * static_cast<std::uint32_t>(static_cast<int>(lattice.back()));
    }
    const double unskew =
        std::accumulate(lattice.begin(), lattice.end(), 0.0) * (1 - 1 / std::sqrt(n + 1)) / n;
    const std::uint32_t hash = (key ^ (key >> 15)) * 0x2C1B3C6D;
    double squared = 0;
    double slope = 0;
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      const double turns = std::fmod(hash * std::pow(128.0, axis) / 0x1p32, 1);
      const double gradient = 2 * (turns - std::round(turns));
      const double offset = point[axis] - (lattice[axis] - unskew);
      squared += offset * offset;
      slope += gradient * offset;
    }
    if (squared < 0.5) sum += std::pow(0.5 - squared, 4) * slope;
  }
  return sum * std::array{70.1, 62.1, 54.2}[point.size() - 2];
}

TYPED_TEST(Simplex, MatchesItsDefinition) {
  const Octaves octaves{.seed = 9, .count = 3, .frequency = 0.125F, .gain = 0.6F};
  const std::vector<float> values = this->values(octaves);
  for (std::size_t i = 0; i < 2000; ++i) {
    double expected = 0;
    std::uint32_t seed = octaves.seed;
    for (int octave = 0; octave < 3; ++octave) {
      seed += 0x9E3779B1;
      seed = (seed ^ (seed >> 16)) * 0x7FEB352D;
      seed = (seed ^ (seed >> 15)) * 0x846CA68B;
      seed ^= seed >> 16;
      std::vector<double> point;
      point.reserve(TypeParam::length());
      for (int axis = 0; axis < TypeParam::length(); ++axis) {
        point.push_back(std::ldexp(this->point(i)[axis], octave - 3) +
                        0.381966 * octave * (axis + 1));
      }
      expected += std::pow(0.6, octave) / 1.96 * plainNoise(seed, point);
    }
    ASSERT_NEAR(values[i], expected, 1e-4) << i;
  }
}

TYPED_TEST(Simplex, HasTheSameBitsOnEveryInstructionSetAndMachine) {
  constexpr std::array<std::uint32_t, 3> kDigests{2897950070, 3907303369, 1924060182};
  for (const InstructionSet set : instructionSets()) {
    EXPECT_EQ(digestOf(this->values(kFive, set)), kDigests[this->kN - 2]) << static_cast<int>(set);
  }
}

TYPED_TEST(Simplex, HasTheSameBitsOnAnyNumberOfThreadsAndAtSinglePoints) {
  const std::vector<float> whole = this->values(kFive);
  for (const std::size_t threads : {2, 3, 7}) {
    std::vector<float> joined(whole.size());
    std::vector<std::jthread> workers;
    for (std::size_t i = 0; i < threads; ++i) {
      const std::size_t first = whole.size() * i / threads;
      const std::span<float> share(&joined[first], whole.size() * (i + 1) / threads - first);
      workers.emplace_back([this, first, share] {
        simplex<TestFixture::kN>(kFive, this->part(first, share.size()), share);
      });
    }
    workers.clear();
    EXPECT_EQ(digestOf(joined), digestOf(whole)) << threads;
  }
  for (std::size_t i = 0; i < 500; ++i) ASSERT_EQ(simplexAt(kFive, this->point(i)), whole[i]);
}

TYPED_TEST(Simplex, HasTheSpreadThatTheoryGivesAndSeedsAreUnrelated) {
  const std::vector<float> values = this->values({.seed = 1});
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  EXPECT_GE(*low, -1);
  EXPECT_LE(*high, 1);
  // From the integral over a cell of its corners' variances, for independent, uniform gradients.
  constexpr std::array kDeviations{0.311, 0.224, 0.146};
  EXPECT_NEAR(std::sqrt(meanProduct(values, values)), kDeviations[this->kN - 2], 0.004);
  EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / this->kCount, 0, 0.01);
  EXPECT_NEAR(meanProduct(values, this->values({.seed = 2})) / meanProduct(values, values), 0,
              0.02);
}

TYPED_TEST(Simplex, IsSmoothAndAlikeOnEveryAxisAndForgetsWithinAFewUnits) {
  const std::vector<float> values = this->values({});
  const auto moved = [&](std::size_t axis, float step) {
    for (float& coordinate : this->axes_[axis]) coordinate += step;
    std::vector<float> result = this->values({});
    for (float& coordinate : this->axes_[axis]) coordinate -= step;
    return result;
  };
  const double variance = meanProduct(values, values);
  const double alongX = meanProduct(values, moved(0, 0.25F)) / variance;
  for (std::size_t axis = 0; axis < this->kN; ++axis) {
    const std::vector<float> near = moved(axis, 1.0F / 1024);
    for (std::size_t i = 0; i < values.size(); ++i) ASSERT_NEAR(near[i], values[i], 8.0 / 1024);
    EXPECT_NEAR(meanProduct(values, moved(axis, 0.25F)) / variance, alongX, 0.03);
    for (const float step : {2.0F, 3.0F, 16.0F}) {
      EXPECT_NEAR(meanProduct(values, moved(axis, step)) / variance, 0, 0.03) << step;
    }
  }
}

// Second differences show a crease as well as a step.
void expectNoSeam(const std::vector<float>& texels, std::size_t side, std::size_t stride) {
  std::vector<double> bend(side);
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const std::size_t along = i / stride % side;
    const auto at = [&](std::size_t step) {
      return texels[i - along * stride + (along + step) % side * stride];
    };
    bend[along] += std::abs(at(side - 1) - 2 * at(0) + at(1));
  }
  const double mean = std::accumulate(bend.begin(), bend.end(), 0.0) / static_cast<double>(side);
  EXPECT_GT(mean, 0);
  for (const double each : bend) EXPECT_NEAR(each / mean, 1, 0.5) << stride;
}

TEST(TileableNoise, HasNoSeamAndNoDullMiddle) {
  const std::vector<float> square = tileableSquare({.seed = 3, .frequency = 20.5F}, 256);
  for (const std::size_t stride : {1, 256}) expectNoSeam(square, 256, stride);
  const std::vector<float> cube = tileableCube({.seed = 3, .frequency = 4}, 48);
  for (const std::size_t stride : {1, 48, 48 * 48}) expectNoSeam(cube, 48, stride);
}

}  // namespace
}  // namespace tellurion::noise
