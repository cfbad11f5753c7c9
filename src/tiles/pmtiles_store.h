#pragma once

#include <memory>
#include <optional>

#include "tiles/pmtiles_format.h"

namespace tellurion {

// A PMTiles archive. Opening reads the header, the root and the metadata; leaves are read as they
// are needed.
class PmtilesStore : public TileStore {
 public:
  virtual const pmtiles::Header& header() const = 0;

  // Where a tile's bytes lie in the source, compressed as the header says. Nothing if it has none.
  virtual Result<std::optional<ByteRange>> locate(const TileKey& key) const = 0;
};

[[nodiscard]] Result<std::shared_ptr<const PmtilesStore>> openPmtiles(
    std::shared_ptr<const ByteSource> source);

}  // namespace tellurion
