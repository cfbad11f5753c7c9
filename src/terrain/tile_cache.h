#pragma once

#include <map>

#include "terrain/selection.h"
#include "terrain/streamer.h"
#include "terrain/tile_uploader.h"

namespace tellurion {

// The pools grow with the largest view so far, up to these many slots. Three of each at least.
struct PoolLimits {
  std::size_t imagery = 8192, heights = 4096, meshes = 8192;
};

// The imagery and heights that are resident, and those on their way. Views that share it load each
// tile once. The render thread calls it.
class TileCache {
 public:
  TileCache(std::shared_ptr<const TileProvider> provider, const Body& body, TileUploader& uploader,
            const StreamerOptions& streaming, const PoolLimits& limits);

  // Gives a view the lowest number that is free.
  std::uint32_t join();
  void leave(std::uint32_t view) { views_.erase(view); }

  struct Shortage {
    int inView;  // Tiles that the picture or its side views lack.
    bool any;    // The margin counts too.
    bool limited;
  };
  // Keeps what the view wants, and asks for what it lacks. What the other views last wanted comes
  // after that, so that they neither evict nor cancel each other's tiles.
  Shortage want(std::uint32_t view, const Selection& selection, std::optional<float> seaLevel);

  // At least one, if any is ready.
  void uploadArrivals(const std::function<bool()>& hasTime);

  const ResidentTiles& resident() const { return resident_; }
  std::uint64_t arrivals() const { return arrivals_; }  // Counts the changes to those.
  bool hasReadyTile() const { return streamer_.hasReadyTile(); }
  void waitForTiles() { streamer_.waitForTiles(); }

 private:
  struct Wanted {
    std::array<Wants, 2> byKind;
    std::optional<float> seaLevel;
  };
  struct Lack;

  template <class Value>
  void mark(SlotPool<Value>& pool, std::size_t limit, TileContent kind, std::uint32_t view,
            std::vector<Lack>& lacks) const;

  TileUploader& uploader_;
  PoolLimits limits_;
  ResidentTiles resident_;
  std::uint64_t arrivals_ = 0;
  std::map<std::uint32_t, Wanted> views_;
  // Each requested tile's place among the wants of its kind.
  std::array<std::unordered_map<TileKey, std::size_t>, 2> ranks_;
  Streamer streamer_;
};

}  // namespace tellurion
