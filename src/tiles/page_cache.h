#pragma once

#include <array>
#include <optional>

#include "tiles/footprint.h"
#include "tiles/shared_cache.h"

namespace tellurion {

// Decoded square pictures. Every tile needs a strip of each of its eight neighbours, so the strips
// along a page's edges are kept long after the page itself: it is then decoded once or twice,
// whatever the order of the reads.
template <class Pixel>
class PageCache {
 public:
  explicit PageCache(int pageSize)
      : pages_(std::max(kPageBytes, 4 * sizeof(Pixel) * pageSize * (pageSize + 1))) {}

  // Copies `part` of a page to (x, y). False if `make()` gives an empty raster.
  template <class Make>
  bool copy(const TileKey& key, Make make, Window part, Raster<Pixel>& to, int x, int y) {
    if (const auto rim = rims_.find(key)) {
      for (int side = 0; side < 4; ++side) {
        const Window strip = stripOf(side, rim->size), common = intersection(strip, part);
        if (common.width != part.width || common.height != part.height) continue;
        copyPixels(rim->strips[side], {part.x - strip.x, part.y - strip.y, part.width, part.height},
                   to, x, y);
        return true;
      }
    }
    const auto page = pages_.findOrMake(key, [&] {
      Raster<Pixel> made = make();
      if (!made.empty()) keepRim(key, made);
      return made;
    });
    if (!page->empty()) copyPixels(*page, part, to, x, y);
    return !page->empty();
  }

  void forget(const TileKey& key) {
    pages_.erase(key);
    rims_.erase(key);
  }

 private:
  static constexpr std::size_t kPageBytes = std::size_t{9} << 20, kRimBytes = std::size_t{3} << 20;

  struct Rim {
    int size;
    std::array<Raster<Pixel>, 4> strips;
    std::size_t bytes() const { return 4 * strips[0].bytes(); }
  };

  static Window stripOf(int side, int size) {
    const int start = side % 2 * (size - kTileBorder);
    return side < 2 ? Window{0, start, size, kTileBorder} : Window{start, 0, kTileBorder, size};
  }

  void keepRim(const TileKey& key, const Raster<Pixel>& page) {
    const auto rim = std::make_shared<Rim>(Rim{page.width, {}});
    for (int side = 0; side < 4; ++side)
      rim->strips[side] = cropped(page, stripOf(side, page.width));
    rims_.insert(key, rim);
  }

  SharedCache<TileKey, Raster<Pixel>> pages_;  // Room for four at least, which meet at a corner.
  SharedCache<TileKey, Rim> rims_{kRimBytes};
};

}  // namespace tellurion
