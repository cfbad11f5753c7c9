#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <type_traits>

#include "io/rasters/decoding.h"
#include "io/rasters/mosaic.h"

namespace tellurion {

// Up to this many cells, a grid is read whole rather than sampled, and its overviews, which are
// often no true means, are not used.
inline constexpr double kSmallGridCells = 1 << 24;

// What can be decoded in some tens of milliseconds.
inline constexpr double kQuickCells = 1 << 22;

// Reads a mosaic's cells from its files. Level n is the grid reduced 2^n times; above 0, it is
// read from overviews. Any thread may call it.
template <class Pixel>
class MosaicReader {
 public:
  using Decoder = std::conditional_t<std::is_same_v<Pixel, float>, HeightDecoder, ColourDecoder>;

  MosaicReader(Mosaic mosaic, Decoder decoder, std::shared_ptr<DatasetPool> pool);

  Window extent(int level) const;
  double cells() const { return cells_; }
  const RasterFile& firstFile() const { return mosaic_.pieces[0].file; }

  // The coarsest level up to `reduction` that every file holds.
  int storedLevel(int reduction) const;

  // How many cells of the files reading `window` would decode. 0 if it meets no file.
  double cost(const Window& window, int level) const;

  struct Reading {
    Raster<Pixel> cells;
    std::optional<Error> fault;  // A file could not be read, and its cells are void.
  };
  Reading read(const Window& window, int level) const;

  // One cell, or a void if it is slow to reach.
  Pixel probe(glm::ivec2 cell) const;

 private:
  Result<Raster<Pixel>> readPiece(const Piece& piece, const Window& part, int level) const;

  Mosaic mosaic_;
  std::vector<Window> windows_;  // Of the pieces, packed for searching.
  Decoder decoder_;
  std::shared_ptr<DatasetPool> pool_;
  double cells_ = 0;
  std::vector<int> storedLevels_{0};
  std::unique_ptr<std::atomic<bool>> serviceDown_ = std::make_unique<std::atomic<bool>>();
};

}  // namespace tellurion
