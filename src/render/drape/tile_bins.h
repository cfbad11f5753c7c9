#pragma once

#include <functional>

#include "base/lru_cache.h"
#include "render/drape/bins.h"
#include "render/drape/cell_grid.h"
#include "render/drape/shape_list.h"

namespace tellurion {

// What lies on one tile.
struct BinnedTile {
  // A draw can bind one texture. So each ground image is a sheet, as is each ring that shows what
  // it sees, and so is what lies between them.
  struct Sheet {
    Bins::Sheet cells;
    std::shared_ptr<const Bytes> picture;
    std::weak_ptr<const SightMap> sight;
    glm::vec2 hatching{0};  // As SightLook has it.
    // Where CellStore last put it.
    std::uint64_t storeEpoch = 0;
    int storeRow = 0;

    bool isPlain() const { return !picture && sight.expired(); }
  };
  // One shape's entries.
  struct Piece {
    std::uint64_t serial;
    std::uint32_t first, end;
    std::uint32_t sighted;  // So many of them, at the start, are of what a sensor sees.
  };

  CellGrid grid;
  double edges = 0;               // As CellGrid::of takes them.
  std::uint64_t listVersion = 0;  // That of the ShapeList that it was last found to match.
  std::vector<Piece> pieces;
  Bins bins;
  std::vector<Sheet> sheets;  // From the bottom up.
};

// Bins shapes into the drawn tiles, and keeps the results. A shape is binned again only if it has
// changed, or in a tile whose scale has.
class TileBins {
 public:
  // Whether a ground image's picture can be drawn. In place of one that cannot, its border is.
  using CanDraw = std::function<bool(const ShownShape&)>;

  // One for each of the snapshot's tiles.
  std::vector<std::shared_ptr<BinnedTile>> update(const ShapeList& shapes, const Snapshot& snapshot,
                                                  const CanDraw& canDraw);

  // How many times a shape has been binned into a tile.
  std::size_t shapesBinned() const { return shapesBinned_; }

 private:
  static constexpr std::size_t kCacheBytes = std::size_t{256} << 20;

  void rebuild(BinnedTile& tile, std::span<const ShapeList::Entry* const> entries,
               const CanDraw& canDraw);

  LruCache<TileKey, std::shared_ptr<BinnedTile>> cache_{kCacheBytes};
  std::size_t shapesBinned_ = 0;
};

}  // namespace tellurion
