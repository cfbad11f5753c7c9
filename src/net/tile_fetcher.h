#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <unordered_map>

#include "base/clock.h"
#include "base/files.h"
#include "base/lru_cache.h"
#include "geo/tile_key.h"

namespace tellurion {

// Fetches tiles on threads of its own, each once however many want it, and keeps the latest. A
// failure that may pass is remembered for a few seconds only. Any thread may call it.
class TileFetcher {
 public:
  using Fetch = std::function<Result<Bytes>(const TileKey&)>;

  TileFetcher(Fetch fetch, int threads, Clock clock);

  // Fetches them all at once, and waits. After a stop, those that have not begun are dropped.
  void await(std::span<const TileKey> keys, const std::stop_token& stop);

  std::shared_ptr<const Result<Bytes>> get(const TileKey& key);

 private:
  struct Outcome {
    std::shared_ptr<const Result<Bytes>> tile;  // Null until it is fetched.
    Instant time;
  };
  // Lives for as long as any thread waits for it.
  struct Job {
    TileKey key;
    Outcome outcome;
  };

  std::shared_ptr<Job> jobFor(const TileKey& key);  // Its caller holds the mutex.
  void work(const std::stop_token& closing);

  Fetch fetch_;
  Clock clock_;
  std::mutex mutex_;
  std::condition_variable_any queued_, fetched_;
  std::deque<std::weak_ptr<Job>> queue_;
  std::unordered_map<TileKey, std::weak_ptr<Job>> pending_;
  LruCache<TileKey, Outcome> recent_{std::size_t{16} << 20};
  std::vector<std::jthread> threads_;
};

}  // namespace tellurion
