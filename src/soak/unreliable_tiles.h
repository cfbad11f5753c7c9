#pragma once

#include <atomic>
#include <memory>

#include "tiles/layer_stack.h"

namespace tellurion {

struct TileFaults {
  std::atomic<int> reads = 0, slow = 0, outages = 0, damaged = 0;
};

// The built-in Earth under worldwide tiles of heights and of colours, from stores that are slow, go
// down, and hold tiles that are cut short. `counts` must outlive it.
[[nodiscard]] Result<std::shared_ptr<const LayerStack>> unreliableEarth(std::uint64_t seed,
                                                                        TileFaults& counts);

}  // namespace tellurion
