#pragma once

#include <algorithm>
#include <functional>

#include "tiles/footprint.h"
#include "tiles/shared_cache.h"

namespace tellurion {

template <class Pixel>
struct DecodedPage {
  Result<GridWindow<Pixel>> read;
  std::size_t bytes() const { return read ? read->cells.bytes() : 0; }
};

// The pages of any number of grids, within one budget.
template <class Pixel>
using PageStore = SharedCache<std::uint64_t, DecodedPage<Pixel>>;

// Such a file decodes a whole row for any part of it.
inline bool isStoredInRows(glm::ivec2 blockSize) {
  return blockSize.x > 4 * kTileSize;
}

// Keeps a grid's cells in pages that follow the file's own blocks. GDAL keeps blocks for each
// handle, so without this every thread would decode the blocks that it shares with another.
template <class Pixel>
class CachedGrid final : public Grid<Pixel> {
 public:
  // `tag` tells it from the store's other grids.
  CachedGrid(std::shared_ptr<const Grid<Pixel>> grid, glm::ivec2 blockSize,
             std::shared_ptr<PageStore<Pixel>> pages, std::uint64_t tag)
      : grid_(std::move(grid)), pages_(std::move(pages)), tag_(tag), size_(pageSize(blockSize)) {}

  const GridLayout& layout() const override { return grid_->layout(); }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    grid_->locate(places, cells);
  }

  Result<GridWindow<Pixel>> read(Window window, int reduction, Fidelity fidelity,
                                 const std::stop_token& stop) const override {
    if (reduction > 0) return grid_->read(window, reduction, fidelity, stop);
    auto cells = readPages(window);
    if (cells && afterRead) afterRead(window);
    return cells.map([](Raster<Pixel>& read) { return GridWindow<Pixel>{std::move(read)}; });
  }

  Result<Raster<Pixel>> readPages(Window window) const {
    Raster<Pixel> cells(window.width, window.height);
    const Window whole{0, 0, layout().width, layout().height};
    const std::uint64_t columns = (whole.width - 1) / size_.x + 1;
    for (int y = window.y / size_.y; y * size_.y < window.y + window.height; ++y) {
      for (int x = window.x / size_.x; x * size_.x < window.x + window.width; ++x) {
        const Window place = intersection(whole, {x * size_.x, y * size_.y, size_.x, size_.y});
        const auto page = pages_->findOrMake(tag_ << 44 | (y * columns + x), [&] {
          return DecodedPage<Pixel>{grid_->read(place, 0, Fidelity::kExact, {})};
        });
        if (!page->read) return failure(page->read);
        const Window part = intersection(place, window);
        copyPixels(page->read->cells, {part.x - place.x, part.y - place.y, part.width, part.height},
                   cells, part.x - window.x, part.y - window.y);
      }
    }
    return cells;
  }

  // Hears of the cells that are at hand.
  std::function<void(Window)> afterRead;

 private:
  static glm::ivec2 pageSize(glm::ivec2 blockSize) {
    const auto fit = [](int block, int least) {
      return block > 4 * kTileSize ? least : (least + block - 1) / block * block;
    };
    if (isStoredInRows(blockSize)) return {blockSize.x, fit(blockSize.y, 16)};
    return {fit(blockSize.x, kTileSize), fit(blockSize.y, kTileSize)};
  }

  std::shared_ptr<const Grid<Pixel>> grid_;
  std::shared_ptr<PageStore<Pixel>> pages_;
  std::uint64_t tag_;
  glm::ivec2 size_;
};

}  // namespace tellurion
