#pragma once

#include <atomic>

#include "engine/opened_input.h"
#include "engine/pack/cached_grid.h"
#include "io/pack/pack_writer.h"

namespace tellurion {

// What is kept of a DEM: the chunks that hold `clip`, or all. Nothing if it has no cells there.
std::optional<PackGrid> keptGrid(const OwnGrid& grid, const std::optional<Bounds>& clip);

// Stores a DEM's own cells, each chunk once. Any thread may call it.
class GridCopy {
 public:
  // Takes only the shard's rows of chunks.
  GridCopy(int layer, const PackGrid& kept, Shard shard,
           std::shared_ptr<const CachedGrid<float>> cells);

  // Of the chunks, by their indices.
  Window range() const { return range_; }
  std::uint64_t count() const { return count_; }

  // Those chunks whose middles lie in `cells`, and which no call has taken. Gives their number.
  [[nodiscard]] Result<int> copyWithin(Window cells, PackWriter& writer);

 private:
  std::atomic<bool>& waiting(int x, int y);

  int layer_;
  std::shared_ptr<const CachedGrid<float>> cells_;
  Window range_{};
  std::uint64_t count_ = 0;
  std::vector<std::atomic<bool>> waiting_;
};

}  // namespace tellurion
