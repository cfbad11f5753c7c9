#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <optional>
#include <unordered_map>
#include <utility>

namespace tellurion {

// Keeps the most recently used values within a budget of bytes. Not thread-safe.
template <class Key, class Value, class Hash = std::hash<Key>>
class LruCache {
 public:
  explicit LruCache(std::size_t budgetBytes) : budget_(budgetBytes) {}

  std::optional<Value> find(const Key& key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return std::nullopt;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  void insert(const Key& key, Value value, std::size_t bytes) {
    erase(key);
    entries_.push_front({key, std::move(value), bytes});
    index_.emplace(key, entries_.begin());
    bytes_ += bytes;
    while (bytes_ > budget_) erase(std::prev(entries_.end()));
  }

  void erase(const Key& key) {
    if (const auto found = index_.find(key); found != index_.end()) erase(found->second);
  }

  std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    Key key;
    Value value;
    std::size_t bytes;
  };
  using Position = typename std::list<Entry>::iterator;

  void erase(Position position) {
    bytes_ -= position->bytes;
    index_.erase(position->key);
    entries_.erase(position);
  }

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::list<Entry> entries_;  // Most recent first.
  std::unordered_map<Key, Position, Hash> index_;
};

}  // namespace tellurion
