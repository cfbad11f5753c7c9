// General compression. Errors state the cause; the caller adds the file's name.
#pragma once

#include "base/files.h"

namespace tellurion {

// Numbered as in PMTiles.
enum class Compression : std::uint8_t { kUnknown, kNone, kGzip, kBrotli, kZstd };

inline constexpr std::size_t kMaxDecompressedBytes = std::size_t{64} << 20;

// kUnknown tells gzip and Zstandard by their first bytes, and takes anything else as it is.
[[nodiscard]] Result<Bytes> decompress(Bytes bytes, Compression compression);

Bytes gzipped(ByteSpan bytes);

}  // namespace tellurion
