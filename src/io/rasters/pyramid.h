#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <unordered_set>

#include "base/lru_cache.h"
#include "io/rasters/means.h"
#include "io/rasters/mosaic_reader.h"

namespace tellurion {

// The reduced blocks of any number of pyramids, within one budget.
struct BlockCache {
  struct Key {
    const void* pyramid;
    int reduction, x, y;
    bool operator==(const Key&) const = default;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const {
      return (std::hash<const void*>()(key.pyramid) + key.reduction) * 0x9e3779b97f4a7c15 +
             (static_cast<std::size_t>(key.x) << 32) + key.y;
    }
  };

  std::mutex mutex;
  LruCache<Key, std::shared_ptr<const void>, Hash> blocks{std::size_t{96} << 20};
  std::unordered_set<Key, Hash> inProgress;
  std::uint64_t finished = 0;  // Counts blocks that have left `inProgress`.
  std::condition_variable_any progress;
};

// Exact reductions of a mosaic. One pass over the files makes a level small enough to keep, and
// coarser levels are made from that. Finer levels are read for the windows asked, and so a walk
// from the root to one place reads little more than the files once. Threads that want the same
// blocks share the work. Any thread may call it.
template <class Pixel>
class Pyramid {
 public:
  Pyramid(const MosaicReader<Pixel>& reader, std::shared_ptr<BlockCache> cache, WarningSink warn);

  // Cells that cannot be read are left out of the means, with a warning.
  Result<Raster<Pixel>> read(const Window& window, int reduction,
                             const std::stop_token& stop) const;

  // Whether little of the files remains to be read for this.
  bool isQuick(const Window& window, int reduction) const;

 private:
  using Block = Raster<Mean<Pixel>>;
  using SharedBlock = std::shared_ptr<const Block>;

  glm::ivec2 blockSize(int reduction) const;
  double cost(const Window& window, int reduction) const;
  SharedBlock cached(const Window& block, int reduction) const;
  bool spend(const Window& window, int reduction, double& budget) const;

  // These give nothing if stopped, or while another thread has a block that they need.
  std::optional<Block> gather(const Window& window, int reduction,
                              const std::stop_token& stop) const;
  SharedBlock obtain(const Window& block, int reduction, const std::stop_token& stop) const;
  SharedBlock fromFiner(const Window& block, int reduction, const std::stop_token& stop) const;
  SharedBlock fromFiles(const Window& block, int reduction, const std::stop_token& stop) const;

  const MosaicReader<Pixel>& reader_;
  std::shared_ptr<BlockCache> cache_;
  WarningSink warn_;
  int keptLevel_ = 2;
  mutable std::once_flag warned_;
  mutable std::atomic<std::uint64_t> outages_ = 0;
};

}  // namespace tellurion
