// Generated tiles and PMTiles archives, for the tests of this module and of those above it.
#pragma once

#include <map>

#include "tiles/codecs.h"
#include "tiles/pmtiles_format.h"

namespace tellurion {

using TestTiles = std::map<TileKey, Bytes>;

inline Bytes bytesOf(std::string_view text) {
  return {text.begin(), text.end()};
}

inline Bytes plainTile(Rgba colour) {
  return *encodePng(Image(kTileSize, kTileSize, colour));
}

struct ArchiveStyle {
  std::size_t leafEntries = 3;  // Directories nest until the root has no more than this.
  Compression compression = Compression::kGzip;
  std::function<Bytes(ByteSpan)> compress = gzipped;
  std::string metadata = "{}";
};

// Equal tiles that follow each other become runs.
inline Bytes pmtilesOf(const TestTiles& tiles, const ArchiveStyle& style = {}) {
  const auto append = [&](Bytes& section, ByteSpan plain) {
    const Bytes packed = style.compress(plain);
    section.insert(section.end(), packed.begin(), packed.end());
    return ByteRange{section.size() - packed.size(), packed.size()};
  };
  std::map<std::uint64_t, Bytes> byId;
  for (const auto& [key, bytes] : tiles) byId[pmtiles::idOf(key)] = bytes;
  Bytes data, leaves;
  std::vector<pmtiles::Entry> entries;
  for (const auto& [id, bytes] : byId) {
    if (byId.contains(id - 1) && byId[id - 1] == bytes) {
      ++entries.back().runLength;
      continue;
    }
    const ByteRange at = append(data, bytes);
    entries.push_back({id, at.offset, static_cast<std::uint32_t>(at.length), 1});
  }
  while (entries.size() > style.leafEntries) {
    const std::vector<pmtiles::Entry> below = std::exchange(entries, {});
    for (std::size_t i = 0; i < below.size(); i += style.leafEntries) {
      const auto part = std::span(below).subspan(i, std::min(style.leafEntries, below.size() - i));
      const ByteRange at = append(leaves, pmtiles::encodeDirectory(part));
      entries.push_back({part[0].id, at.offset, static_cast<std::uint32_t>(at.length), 0});
    }
  }

  Bytes file(pmtiles::kHeaderBytes);
  pmtiles::Header header{.directoryCompression = style.compression,
                         .tileCompression = style.compression,
                         .format = TileFormat::kPng,
                         .zooms = {tiles.begin()->first.level, tiles.rbegin()->first.level}};
  header.root = append(file, pmtiles::encodeDirectory(entries));
  header.metadata = append(file, bytesOf(style.metadata));
  header.leaves = {file.size(), leaves.size()};
  header.tiles = {file.size() + leaves.size(), data.size()};
  for (const Bytes& section : {leaves, data})
    file.insert(file.end(), section.begin(), section.end());
  std::ranges::copy(pmtiles::encodeHeader(header), file.begin());
  return file;
}

}  // namespace tellurion
