// The parts of a PMTiles archive, version 3: github.com/protomaps/PMTiles, spec/v3/spec.md.
// Errors state the cause; the caller adds the file's name.
#pragma once

#include <span>
#include <vector>

#include "tiles/byte_source.h"
#include "tiles/compression.h"
#include "tiles/tile_store.h"

namespace tellurion::pmtiles {

inline constexpr std::size_t kHeaderBytes = 127;
inline constexpr std::size_t kMaxHeaderAndRootBytes = 16384;

struct Header {
  ByteRange root, metadata, leaves, tiles;
  std::uint64_t addressedTiles = 0, tileEntries = 0, tileContents = 0;
  bool clustered = false;
  Compression directoryCompression = Compression::kGzip;  // The metadata's too.
  Compression tileCompression = Compression::kNone;
  TileFormat format = TileFormat::kUnknown;
  LevelRange zooms;
  Bounds bounds;
  std::uint32_t centreZoom = 0;
  LatLon centre = latLon(0, 0);
};

Bytes encodeHeader(const Header& header);
[[nodiscard]] Result<Header> decodeHeader(ByteSpan bytes);

// Zoom by zoom, along a Hilbert curve. At any zoom, the tiles below one tile have consecutive ids.
std::uint64_t idOf(const TileKey& key);
TileKey keyOf(std::uint64_t id);

struct Entry {
  std::uint64_t id = 0;
  std::uint64_t offset = 0;  // From the start of the tiles, or of the leaves.
  std::uint32_t length = 0;
  std::uint32_t runLength = 0;  // How many consecutive ids share these bytes. 0 marks a leaf.
  bool operator==(const Entry&) const = default;
};

// Entries are in order of id. Neither function deals with compression.
Bytes encodeDirectory(std::span<const Entry> entries);
[[nodiscard]] Result<std::vector<Entry>> decodeDirectory(ByteSpan bytes);

}  // namespace tellurion::pmtiles
