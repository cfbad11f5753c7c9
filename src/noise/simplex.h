// Simplex noise in 2, 3 and 4 dimensions. Values lie between −1 and 1, and a lump is about one unit
// wide. One octave's deviation is 0.311, 0.224 or 0.146. Values depend only on the point and the
// Octaves: every instruction set gives the same bits, however the points are divided among calls or
// threads.
//
// A coordinate times the highest frequency must be finite and below 10⁶. Beyond about 10⁴, single
// precision begins to show.
#pragma once

#include <glm/fwd.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tellurion::noise {

// A weighted mean of `count` noises, each of its own seed and origin.
struct Octaves {
  std::uint32_t seed = 0;
  int count = 1;
  float frequency = 1;   // Of the first.
  float lacunarity = 2;  // Each one's frequency, over that of the one before.
  float gain = 0.5F;     // The same for its weight.
};

enum class InstructionSet : std::uint8_t { kScalar, kBaseline, kAvx2, kAvx512 };

// Those that this processor has. The last is the fastest.
const std::vector<InstructionSet>& instructionSets();

// One array for each axis.
template <std::size_t N>
using Points = std::array<std::span<const float>, N>;

// Each axis is as long as `values`.
template <std::size_t N>
void simplex(const Octaves& octaves, const Points<N>& points, std::span<float> values,
             InstructionSet instructions = instructionSets().back());

float simplexAt(const Octaves& octaves, const glm::vec2& point);
float simplexAt(const Octaves& octaves, const glm::vec3& point);
float simplexAt(const Octaves& octaves, const glm::vec4& point);

}  // namespace tellurion::noise
