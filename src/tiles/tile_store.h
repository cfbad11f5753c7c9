#pragma once

#include <string>

#include "base/files.h"
#include "geo/bounds.h"
#include "tiles/layer.h"

namespace tellurion {

// Encoded Web Mercator tiles, by their XYZ keys. Any thread may call it.
class TileStore {
 public:
  virtual ~TileStore() = default;

  virtual LevelRange zooms() const = 0;
  // Of the tiles at the first or the last zoom.
  virtual Bounds boundsAt(std::uint32_t zoom) const = 0;

  virtual bool holds(const TileKey& key) const = 0;
  virtual bool holdsAtOrBelow(const TileKey& key) const = 0;

  // For tiles that it holds.
  virtual Result<Bytes> read(const TileKey& key) const = 0;
  virtual std::string nameOf(const TileKey& key) const = 0;
};

}  // namespace tellurion
