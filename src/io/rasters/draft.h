#pragma once

#include <mutex>

#include "base/lru_cache.h"
#include "io/rasters/mosaic_reader.h"

namespace tellurion {

// Stands in for a reduction by interpolating between a bounded number of cells. Any thread may
// call it.
template <class Pixel>
class RasterDraft {
 public:
  explicit RasterDraft(const MosaicReader<Pixel>& reader);

  Raster<Pixel> read(const Window& window, int reduction) const;

 private:
  Pixel probe(glm::ivec2 cell) const;

  const MosaicReader<Pixel>& reader_;
  glm::ivec2 probesAcross_;
  mutable std::mutex mutex_;
  mutable LruCache<std::uint64_t, Pixel> probes_{1 << 16};  // Each counts as 1.
};

}  // namespace tellurion
