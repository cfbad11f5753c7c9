#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <unordered_set>

#include "base/lru_cache.h"

namespace tellurion {

// An LRU cache for many threads, of values that have a `bytes()`.
template <class Key, class Value, class Hash = std::hash<Key>>
class SharedCache {
 public:
  using Shared = std::shared_ptr<const Value>;

  explicit SharedCache(std::size_t budgetBytes) : values_(budgetBytes) {}

  Shared find(const Key& key) {
    const std::lock_guard lock(mutex_);
    return values_.find(key).value_or(nullptr);
  }

  void insert(const Key& key, const Shared& value) {
    const std::lock_guard lock(mutex_);
    values_.insert(key, value, value->bytes() + kEntryBytes);
  }

  void erase(const Key& key) {
    const std::lock_guard lock(mutex_);
    values_.erase(key);
  }

  // While one thread makes a value, others that want it wait.
  template <class Make>
  Shared findOrMake(const Key& key, Make make) {
    {
      std::unique_lock lock(mutex_);
      made_.wait(lock, [&] { return !inFlight_.contains(key); });
      if (auto found = values_.find(key)) return *found;
      inFlight_.insert(key);
    }
    const Flight flight{*this, key};
    Shared value = std::make_shared<const Value>(make());
    insert(key, value);
    return value;
  }

 private:
  static constexpr std::size_t kEntryBytes = 256;

  struct Flight {
    ~Flight() {
      const std::lock_guard lock(cache.mutex_);
      cache.inFlight_.erase(key);
      cache.made_.notify_all();
    }
    SharedCache& cache;
    const Key& key;
  };

  std::mutex mutex_;
  std::condition_variable made_;
  LruCache<Key, Shared, Hash> values_;
  std::unordered_set<Key, Hash> inFlight_;
};

}  // namespace tellurion
