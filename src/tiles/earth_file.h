// The file of the built-in Earth: global grids in degrees, cut into chunks at every reduction.
// docs/layers.md gives its format.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/files.h"
#include "tiles/grid.h"

namespace tellurion {

inline constexpr int kEarthFileVersion = 1;
inline constexpr int kChunkSize = 256;
// Grids of numbers leave this one out, which saves a quarter of their size. It is quickly made.
inline constexpr int kOmittedReduction = 1;

// Pixel is float or Rgba.
template <class Pixel>
[[nodiscard]] Result<std::shared_ptr<const Grid<Pixel>>> openEarthGrid(
    const std::filesystem::path& file, const std::string& name);

// Chunks of numbers keep whole values, of 16 bits.
Bytes encodeWholeNumbers(const Raster<float>& chunk);
[[nodiscard]] Result<Raster<float>> decodeWholeNumbers(ByteSpan bytes, int width, int height);

}  // namespace tellurion
