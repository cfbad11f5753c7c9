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
  virtual Bounds bounds() const = 0;  // Of the last zoom. May be estimated.
  virtual Bounds extent() const = 0;  // Holds all of the first zoom.

  virtual bool holds(const TileKey& key) const = 0;
  virtual bool holdsAtOrBelow(const TileKey& key) const = 0;

  // For tiles that it holds.
  virtual Result<Bytes> read(const TileKey& key) const = 0;
  virtual std::string nameOf(const TileKey& key) const = 0;
};

}  // namespace tellurion
