#include "tiles/pmtiles_format.h"

#include <algorithm>
#include <cmath>

namespace tellurion::pmtiles {
namespace {

constexpr std::string_view kMagic = "PMTiles";
constexpr double kUnitsPerDegree = 1e7;

void append(Bytes& to, std::uint64_t value, int bytes) {
  for (int i = 0; i < bytes; ++i) to.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
}

void appendVarint(Bytes& to, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) to.push_back(static_cast<std::uint8_t>(value | 0x80));
  to.push_back(static_cast<std::uint8_t>(value));
}

// Past the end it gives zeros.
struct Reader {
  std::uint64_t fixed(int bytes) {
    std::uint64_t value = 0;
    for (int i = 0; i < bytes; ++i) {
      overrun |= at >= data.size();
      if (!overrun) value |= std::uint64_t{data[at++]} << (8 * i);
    }
    return value;
  }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = fixed(1);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    overrun = true;
    return 0;
  }

  std::uint32_t zoom() { return static_cast<std::uint32_t>(fixed(1)); }
  double degrees() { return static_cast<std::int32_t>(fixed(4)) / kUnitsPerDegree; }

  ByteSpan data;
  std::size_t at = 0;
  bool overrun = false;
};

std::uint64_t firstIdOf(std::uint32_t zoom) {
  return ((std::uint64_t{1} << (2 * zoom)) - 1) / 3;
}

// Turns a quadrant of `side` into the orientation of the whole curve.
void turn(std::uint32_t side, bool right, bool down, TileKey& key) {
  if (down) return;
  if (right) key = {key.level, side - 1 - key.x, side - 1 - key.y};
  std::swap(key.x, key.y);
}

}  // namespace

Bytes encodeHeader(const Header& header) {
  Bytes bytes(kMagic.begin(), kMagic.end());
  append(bytes, 3, 1);
  for (const ByteRange& part : {header.root, header.metadata, header.leaves, header.tiles}) {
    append(bytes, part.offset, 8);
    append(bytes, part.length, 8);
  }
  for (const auto count : {header.addressedTiles, header.tileEntries, header.tileContents}) {
    append(bytes, count, 8);
  }
  append(bytes, header.clustered ? 1 : 0, 1);
  append(bytes, static_cast<std::uint8_t>(header.directoryCompression), 1);
  append(bytes, static_cast<std::uint8_t>(header.tileCompression), 1);
  append(bytes, static_cast<std::uint8_t>(header.format), 1);
  append(bytes, header.zooms.first, 1);
  append(bytes, header.zooms.last, 1);
  const auto degrees = [&](double value) {
    append(bytes, std::llround(value * kUnitsPerDegree), 4);
  };
  // Readers expect the west edge to be the lesser, so across the antimeridian all is claimed.
  const Bounds& box = header.bounds;
  degrees(box.east > 180 ? -180 : box.west);
  degrees(box.south);
  degrees(std::min(box.east, 180.0));
  degrees(box.north);
  append(bytes, header.centreZoom, 1);
  degrees(std::remainder(header.centre.lon.degrees, 360));
  degrees(header.centre.lat.degrees);
  return bytes;
}

Result<Header> decodeHeader(ByteSpan bytes) {
  if (bytes.size() < kHeaderBytes || !std::ranges::equal(kMagic, bytes.first(kMagic.size())) ||
      bytes[kMagic.size()] != 3) {
    return fail(ErrorKind::kCorrupt, "this is not a PMTiles archive of version 3");
  }
  Reader in{bytes, kMagic.size() + 1};
  Header header;
  for (ByteRange* part : {&header.root, &header.metadata, &header.leaves, &header.tiles}) {
    *part = {in.fixed(8), in.fixed(8)};
  }
  for (auto* count : {&header.addressedTiles, &header.tileEntries, &header.tileContents}) {
    *count = in.fixed(8);
  }
  header.clustered = in.fixed(1) == 1;
  header.directoryCompression = static_cast<Compression>(in.fixed(1));
  header.tileCompression = static_cast<Compression>(in.fixed(1));
  header.format = static_cast<TileFormat>(in.fixed(1));
  header.zooms = {in.zoom(), in.zoom()};
  const Bounds box{in.degrees(), in.degrees(), in.degrees(), in.degrees()};
  if (box.south < box.north && box.south >= -90 && box.north <= 90 && box.west != box.east) {
    header.bounds = Bounds::between(box.west, box.south, box.east, box.north);
  }
  header.centreZoom = in.zoom();
  const double longitude = in.degrees();
  header.centre = latLon(in.degrees(), longitude);
  if (std::max(header.directoryCompression, header.tileCompression) > Compression::kZstd ||
      header.format > TileFormat::kAvif) {
    return fail(ErrorKind::kInvalid, "its compression or its kind of tile is unknown");
  }
  return header;
}

std::uint64_t idOf(const TileKey& key) {
  std::uint64_t id = firstIdOf(key.level);
  TileKey turned = key;
  for (std::uint32_t side = (1U << key.level) / 2; side > 0; side /= 2) {
    const bool right = (turned.x & side) != 0, down = (turned.y & side) != 0;
    id += std::uint64_t{side} * side * ((right ? 3 : 0) ^ (down ? 1 : 0));
    turn(1U << key.level, right, down, turned);
  }
  return id;
}

TileKey keyOf(std::uint64_t id) {
  TileKey key;
  while (key.level < 31 && id >= firstIdOf(key.level + 1)) ++key.level;
  id -= firstIdOf(key.level);
  for (std::uint32_t side = 1; side < 1U << key.level; side *= 2, id /= 4) {
    const bool right = (id & 2) != 0, down = ((id & 1) != 0) != right;
    turn(side, right, down, key);
    if (right) key.x += side;
    if (down) key.y += side;
  }
  return key;
}

Bytes encodeDirectory(std::span<const Entry> entries) {
  Bytes bytes;
  appendVarint(bytes, entries.size());
  std::uint64_t id = 0;
  for (const Entry& entry : entries) appendVarint(bytes, entry.id - std::exchange(id, entry.id));
  for (const Entry& entry : entries) appendVarint(bytes, entry.runLength);
  for (const Entry& entry : entries) appendVarint(bytes, entry.length);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const bool follows =
        i > 0 && entries[i].offset == entries[i - 1].offset + entries[i - 1].length;
    appendVarint(bytes, follows ? 0 : entries[i].offset + 1);
  }
  return bytes;
}

Result<std::vector<Entry>> decodeDirectory(ByteSpan bytes) {
  Reader in{bytes};
  const std::uint64_t count = in.varint();
  bool sound = count <= bytes.size() / 4;
  std::vector<Entry> entries(sound ? count : 0);
  std::uint64_t id = 0;
  for (Entry& entry : entries) {
    entry.id = id + in.varint();
    sound = sound && (entry.id > id || &entry == entries.data()) && entry.id < firstIdOf(31);
    id = entry.id;
  }
  for (Entry& entry : entries) entry.runLength = static_cast<std::uint32_t>(in.varint());
  for (Entry& entry : entries) entry.length = static_cast<std::uint32_t>(in.varint());
  std::uint64_t end = 0;
  for (Entry& entry : entries) {
    const std::uint64_t offset = in.varint();
    entry.offset = offset == 0 ? end : offset - 1;
    end = entry.offset + entry.length;
  }
  if (!sound || in.overrun) return fail(ErrorKind::kCorrupt, "its directory is damaged");
  return entries;
}

}  // namespace tellurion::pmtiles
