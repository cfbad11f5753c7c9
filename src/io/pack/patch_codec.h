// The pack's own encodings of tiles and of grid chunks. docs/packs.md gives the formats.
#pragma once

#include <optional>

#include "base/files.h"
#include "tiles/tile_source.h"

namespace tellurion {

inline constexpr int kJpegQuality = 85;

// The start of a blob of heights.
struct HeightSummary {
  float lowest, highest;
  float error;  // The largest difference from the heights that were encoded.
};

// Rounds heights to multiples of `step` metres, or keeps them exactly if that is 0. Shares are kept
// to 1 part in 126, and voids apart from the outside.
Bytes encodeHeightPatch(const Patch<float>& patch, double step);

// JPEG, and opacity without loss.
[[nodiscard]] Result<Bytes> encodeColourPatch(const Patch<Rgba>& patch);

// Nothing if the blob is damaged or of another size.
template <class Pixel>
std::optional<Patch<Pixel>> decodePatch(ByteSpan blob, Window area);
template <>
std::optional<Patch<float>> decodePatch(ByteSpan blob, Window area);
template <>
std::optional<Patch<Rgba>> decodePatch(ByteSpan blob, Window area);

// Exact and quick, for work in progress.
template <class Pixel>
Bytes encodeRawPatch(const Patch<Pixel>& patch);
template <class Pixel>
std::optional<Patch<Pixel>> decodeRawPatch(ByteSpan blob, Window area);

}  // namespace tellurion
