// Cubic interpolation of a run of texels at once, in loops that vectorise.
//
// Bilinear interpolation would show the grid in a hillshade. These stay within the range of the
// four nearest cells, so that cliffs do not ring.
#pragma once

#include <glm/vec2.hpp>

#include "tiles/raster.h"

namespace tellurion {

inline constexpr int kLongestRun = 32;

// Texel i lies at first + i × step, in cells counted from the centre of the first.
struct TexelRun {
  glm::vec2 first, step;
  int count;
};

// Each gives a bit for every texel that it leaves unset, as one of its 16 cells is unknown or
// partly transparent. Texels too near the raster's edge are moved inward.
std::uint32_t interpolateRun(const Raster<float>& cells, const TexelRun& run, float* texels);
std::uint32_t interpolateRun(const Image& cells, const TexelRun& run, Rgba* texels);

}  // namespace tellurion
