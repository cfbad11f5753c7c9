// Cuts a cloud-optimised GeoTIFF into its blocks without decoding them, so that a download has an
// exact size beforehand, takes only the area, and can resume. After the TIFF 6.0, BigTIFF and OGC
// GeoTIFF 1.1 specifications.
#pragma once

#include <glm/vec2.hpp>

#include <map>

#include "tiles/byte_source.h"

namespace tellurion::cog {

struct Field {
  std::uint16_t type = 0;
  std::uint64_t count = 0;
  Bytes value;  // Little-endian.
};
using Fields = std::map<std::uint16_t, Field>;  // By tag.

// The full image, or one of its overviews.
struct Level {
  glm::ivec2 size, blockSize, blocks;
  glm::dvec2 corner, cell;  // In the file's coordinates: the north-west corner, and a cell's sides.

  // One range for each plane. None if the block is left out as empty.
  std::vector<ByteRange> rangesOf(glm::ivec2 block) const;

  // The block as a GeoTIFF of its own. `planes` are the bytes of rangesOf().
  Bytes fileOf(glm::ivec2 block, std::span<const Bytes> planes) const;

  Fields fields;  // Those that every block's file carries.
  std::vector<ByteRange> ranges;
  bool tiedAtCentres = false;
};

// From fine to coarse. Without `metadata`, the blocks carry no scale, offset or band names. A
// failure of the kind kInvalid states only the cause.
[[nodiscard]] Result<std::vector<Level>> levelsOf(const ByteSource& file, bool metadata);

}  // namespace tellurion::cog
