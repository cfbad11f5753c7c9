#include "noise/simplex.h"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cassert>

#include "noise/simplex_kernel.h"

#if defined(__x86_64__)
#define TELLURION_TARGET(name) [[gnu::target(name)]]
#else
#define TELLURION_TARGET(name)
#endif

#if defined(__clang__)
#define TELLURION_SCALAR
#else
#define TELLURION_SCALAR [[gnu::optimize("no-tree-vectorize", "fp-contract=off")]]
#endif

namespace tellurion::noise {
namespace {

// Few enough to stay in the first cache from one octave to the next.
constexpr std::size_t kBatch = 1024;

struct Octave {
  std::uint32_t seed;
  float frequency, weight;
  float shift;  // Every lattice is 0 at its origin, so each octave has another.
};

// Consecutive seeds would otherwise differ in the lowest bit of every key alone.
std::uint32_t scrambled(std::uint32_t seed) {
  seed = (seed ^ (seed >> 16)) * 0x7FEB352DU;
  seed = (seed ^ (seed >> 15)) * 0x846CA68BU;
  return seed ^ (seed >> 16);
}

template <std::size_t N>
using Axes = std::array<const float*, N>;

template <std::size_t N>
[[gnu::always_inline]] inline void addOctave(Octave octave, Axes<N> axes, float* __restrict values,
                                             std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    std::array<float, N> point;
#pragma GCC unroll 4
    for (std::size_t axis = 0; axis < N; ++axis) {
      point[axis] = axes[axis][i] * octave.frequency + octave.shift * static_cast<float>(axis + 1);
    }
    values[i] += octave.weight * unscaledSimplex<N>(octave.seed, point);
  }
}

template <std::size_t N>
TELLURION_SCALAR void addScalar(Octave octave, Axes<N> axes, float* values, std::size_t count) {
  addOctave<N>(octave, axes, values, count);
}

template <std::size_t N>
void addBaseline(Octave octave, Axes<N> axes, float* values, std::size_t count) {
  addOctave<N>(octave, axes, values, count);
}

template <std::size_t N>
TELLURION_TARGET("avx2")
void addAvx2(Octave octave, Axes<N> axes, float* values, std::size_t count) {
  addOctave<N>(octave, axes, values, count);
}

template <std::size_t N>
TELLURION_TARGET("avx512f,avx512dq,avx512bw,avx512vl")
void addAvx512(Octave octave, Axes<N> axes, float* values, std::size_t count) {
  addOctave<N>(octave, axes, values, count);
}

template <std::size_t N, class Vector>
float atOnePoint(const Octaves& octaves, const Vector& point) {
  Points<N> points;
  for (std::size_t axis = 0; axis < N; ++axis) points[axis] = {&point[static_cast<int>(axis)], 1};
  float value = 0;
  simplex<N>(octaves, points, {&value, 1}, InstructionSet::kScalar);
  return value;
}

}  // namespace

const std::vector<InstructionSet>& instructionSets() {
  static const std::vector<InstructionSet> kSets = [] {
    std::vector sets{InstructionSet::kScalar, InstructionSet::kBaseline};
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) sets.push_back(InstructionSet::kAvx2);
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl")) {
      sets.push_back(InstructionSet::kAvx512);
    }
#endif
    return sets;
  }();
  return kSets;
}

template <std::size_t N>
void simplex(const Octaves& octaves, const Points<N>& points, std::span<float> values,
             InstructionSet instructions) {
  assert(octaves.count > 0 && octaves.gain >= 0 && instructions <= instructionSets().back());
  constexpr std::array kAdders{addScalar<N>, addBaseline<N>, addAvx2<N>, addAvx512<N>};
  const auto add = kAdders[static_cast<std::size_t>(instructions)];

  float weights = 0;
  for (int i = 0; i < octaves.count; ++i) weights = weights * octaves.gain + 1;

  for (std::size_t first = 0; first < values.size(); first += kBatch) {
    const std::span batch = values.subspan(first, std::min(kBatch, values.size() - first));
    std::fill(batch.begin(), batch.end(), 0.0F);
    Axes<N> axes;
    for (std::size_t axis = 0; axis < N; ++axis) {
      assert(points[axis].size() == values.size());
      axes[axis] = &points[axis][first];
    }
    Octave octave{octaves.seed, octaves.frequency, kScale[N] / kCornerGain / weights, 0};
    for (int i = 0; i < octaves.count; ++i) {
      octave.seed = scrambled(octave.seed + kAxisKeys[0]);
      add(octave, axes, batch.data(), batch.size());
      octave.frequency *= octaves.lacunarity;
      octave.weight *= octaves.gain;
      octave.shift += 0.381966F;
    }
  }
}

template void simplex<2>(const Octaves&, const Points<2>&, std::span<float>, InstructionSet);
template void simplex<3>(const Octaves&, const Points<3>&, std::span<float>, InstructionSet);
template void simplex<4>(const Octaves&, const Points<4>&, std::span<float>, InstructionSet);

float simplexAt(const Octaves& octaves, const glm::vec2& point) {
  return atOnePoint<2>(octaves, point);
}

float simplexAt(const Octaves& octaves, const glm::vec3& point) {
  return atOnePoint<3>(octaves, point);
}

float simplexAt(const Octaves& octaves, const glm::vec4& point) {
  return atOnePoint<4>(octaves, point);
}

}  // namespace tellurion::noise
