#pragma once

#include "io/pack/pack_layer.h"
#include "tiles/connection.h"

namespace tellurion {

// Writes a new file to github.com/mapbox/mbtiles-spec, version 1.3. It is of no use until finished.
class MbtilesWriter {
 public:
  // `file` must be empty, or not exist. Errors call it `name`.
  MbtilesWriter(const std::filesystem::path& file, std::string name);

  [[nodiscard]] Result<> add(const TileKey& key, ByteSpan data);

  // The metadata are the layer's own, with its format, extent and zooms.
  [[nodiscard]] Result<> finish(const PackLayer& layer);

 private:
  Connection database_;
  Result<> begun_;
};

}  // namespace tellurion
