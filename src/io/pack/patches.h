// Cuts, joins and halves patches, with their shares.
#pragma once

#include <glm/ext/vector_int2_sized.hpp>

#include "tiles/footprint.h"
#include "tiles/tile_source.h"

namespace tellurion {

// All outside the data.
template <class Pixel>
Patch<Pixel> blankPatch(Window area);

// Copies what lies within `part` of `from` to `to`, in which its texels are counted `shift` more.
template <class Pixel>
void paste(const Patch<Pixel>& from, Window part, glm::ivec2 shift, Patch<Pixel>& to);

// The texels of `area`, which the patch holds.
template <class Pixel>
Patch<Pixel> partOf(const Patch<Pixel>& patch, Window area);

// Fills the rest of the patch with the nearest texels of `filled`.
template <class Pixel>
void repeatEdges(Window filled, Patch<Pixel>& patch);

// Each texel is the mean of four, weighted by their shares. The area's edges must be even.
Patch<float> halvedPatch(const Patch<float>& fine);
Patch<Rgba> halvedPatch(const Patch<Rgba>& fine);

// Interpolates `area`, whose texels are 2^levels times finer and counted from `corner` in the
// coarse tile, as the resampler of grids does. Past the coarse patch its edges repeat.
template <class Pixel>
Patch<Pixel> magnified(const Patch<Pixel>& coarse, std::uint32_t levels, glm::i64vec2 corner,
                       Window area);

}  // namespace tellurion
