#pragma once

#include <functional>
#include <map>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "base/files.h"
#include "geo/bounds.h"
#include "tiles/layer.h"

namespace tellurion {

// Numbered as in PMTiles.
enum class TileFormat : std::uint8_t { kUnknown, kVector, kPng, kJpeg, kWebp, kAvif };

// By MBTiles' names: name, attribution, encoding, vector_layers. What is not text is given as JSON.
using StoreMetadata = std::map<std::string, std::string>;

struct StoreInfo {
  std::string container;  // Such as "MBTiles".
  TileFormat format = TileFormat::kUnknown;
  StoreMetadata metadata;
};

using TileVisitor = std::function<bool(const TileKey&)>;

// Encoded Web Mercator tiles, by their XYZ keys. Any thread may call it.
class TileStore {
 public:
  virtual ~TileStore() = default;

  virtual StoreInfo info() const { return {}; }

  virtual LevelRange zooms() const = 0;
  virtual Bounds bounds() const = 0;  // Of the last zoom. May be estimated.
  virtual Bounds extent() const = 0;  // Holds all of the first zoom.

  // Where damage hides the answer these say yes, and read() then tells of the damage.
  virtual bool holds(const TileKey& key) const = 0;
  virtual bool holdsAtOrBelow(const TileKey& key) const = 0;

  // For tiles that it holds. The container's own compression, such as gzip, is undone. A failure
  // of the kind kUnavailable may pass.
  virtual Result<Bytes> read(const TileKey& key) const = 0;
  virtual std::string nameOf(const TileKey& key) const = 0;

  // Says which tiles are about to be read, so that a distant store can fetch them all at once.
  virtual void anticipate(std::span<const TileKey> /*keys*/,
                          const std::stop_token& /*stop*/) const {}

  // A few tiles that it holds, the finest first.
  virtual std::vector<TileKey> samples() const;

  // Visits the tiles of a zoom, in no set order, for as long as `visit` returns true.
  virtual void forEachTile(std::uint32_t zoom, const TileVisitor& visit) const;
};

}  // namespace tellurion
