#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <variant>

#include "base/lru_cache.h"
#include "terrain/tile_textures.h"
#include "tiles/tile_provider.h"

namespace tellurion {

class WaterFinder;

enum class TileContent : std::uint8_t { kImagery, kHeights };

struct TileRequest {
  TileKey key;
  TileContent kind;
  Fidelity fidelity;
  std::optional<float> seaLevel;  // For heights that are to be filled with water.

  bool operator==(const TileRequest&) const = default;
};

struct DecodedTile {
  TileRequest request;
  TileDetail detail;
  MipChain texture;                           // Colours, or the relief of the heights.
  std::shared_ptr<const HeightTile> heights;  // Null for imagery.
};

struct StreamerOptions {
  bool drainSea = false;
  // Small, since the pools already keep what was drawn. It serves tiles that left the view just as
  // they loaded.
  std::size_t cacheBytes = std::size_t{8} << 20;
  std::function<void()> onTileReady;  // Called on a worker.
};

// Loads tiles on one set of workers, into a cache, and decodes them on another. Both take the most
// needed first. One thread calls it.
class Streamer {
 public:
  Streamer(std::shared_ptr<const TileProvider> provider, Body body, StreamerOptions options);
  ~Streamer();

  // Replaces the list, most needed first. Work on anything not in it is cancelled.
  void request(const std::vector<TileRequest>& requests);

  // The most needed of the tiles that are ready.
  std::optional<DecodedTile> take();

  bool hasReadyTile() const;

  // Until there is a batch worth a new selection, or nothing more is coming.
  void waitForTiles();

 private:
  enum class Stage : std::uint8_t { kQueued, kLoading, kLoaded, kDecoding, kReady };
  using Loaded =
      std::variant<std::shared_ptr<const ImageryTile>, std::shared_ptr<const ElevationTile>>;

  struct Job {
    TileRequest request;
    Stage stage = Stage::kQueued;
    std::stop_source stop;
    Loaded loaded;
    DecodedTile decoded;
  };

  struct HashRequest {
    std::size_t operator()(const TileRequest& request) const;
  };

  // These two are called with the mutex held.
  std::shared_ptr<Job> firstAt(Stage stage) const;
  std::size_t countFrom(Stage stage) const;

  void load(const std::stop_token& shutdown);
  void decode(const std::stop_token& shutdown);
  DecodedTile decoded(const Job& job) const;

  std::shared_ptr<const TileProvider> provider_;
  Body body_;
  StreamerOptions options_;
  std::unique_ptr<const WaterFinder> waters_;

  mutable std::mutex mutex_;
  std::condition_variable_any canLoad_, canDecode_, ready_;
  std::vector<std::shared_ptr<Job>> jobs_;  // Most needed first.
  LruCache<TileRequest, Loaded, HashRequest> cache_;
  std::vector<std::jthread> workers_;  // Last, so that they end first.
};

}  // namespace tellurion
