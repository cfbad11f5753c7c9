#pragma once

#include <functional>
#include <string>

#include "io/rasters/decoding.h"
#include "tiles/collar.h"
#include "tiles/shared_cache.h"

namespace tellurion {

// Hides the collars of files. Only what joins a file's edge counts, so that shadows and snow within
// the scene stay. Any thread may call it.
class CollarMap {
 public:
  using Decode = std::function<Result<Image>(const FileWindow&)>;

  explicit CollarMap(Collar collar) : collar_(collar) {}

  // `image` is what `decode` made of `from`. The first call for a file passes over it.
  [[nodiscard]] Result<> hide(const FileWindow& from, const Decode& decode, Image& image) const;

 private:
  enum class Zone : std::uint8_t { kScene, kBorder, kCollar };
  struct Zones {
    Result<Raster<Zone>> cells;
    std::size_t bytes() const { return cells ? cells->bytes() : 0; }
  };

  Raster<Zone> zonesOf(const Image& thumbnail) const;

  Collar collar_;
  mutable SharedCache<std::string, Zones> zones_{std::size_t{16} << 20};
};

}  // namespace tellurion
