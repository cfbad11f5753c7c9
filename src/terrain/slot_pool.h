#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "geo/tile_key.h"

namespace tellurion {

// How many slots to reserve. The spare ones keep what was in view a moment ago.
inline std::size_t slotsFor(std::size_t wanted, std::size_t limit) {
  return std::min(wanted + wanted / 2 + 128, limit);
}

// Gives tiles the numbered slots of a pool on the GPU, lowest first.
//
// Each frame names the tiles that it wants, most needed first. When the pool is full a newcomer
// takes the slot that was wanted longest ago or, failing that, one that this frame needs less.
template <class Value>
class SlotPool {
 public:
  struct Entry {
    Value value;
    std::uint32_t slot;
    std::uint64_t frame;
    std::size_t rank;
  };

  // A pool never shrinks.
  void reserve(std::size_t slots) { capacity_ = std::max(capacity_, slots); }
  std::size_t capacity() const { return capacity_; }

  const Entry* find(const TileKey& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? nullptr : &found->second;
  }

  void beginFrame() { ++frame_; }

  // Returns the tile's entry, if it has one.
  Entry* want(const TileKey& key, std::size_t rank) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    found->second.frame = frame_;
    found->second.rank = rank;
    return &found->second;
  }

  // The tile's entry, new if need be. Null if every slot is needed more.
  Entry* claim(const TileKey& key, std::size_t rank) {
    if (Entry* held = want(key, rank)) return held;
    auto slot = static_cast<std::uint32_t>(entries_.size());
    if (entries_.size() >= capacity_) {
      const auto victim = std::ranges::min_element(entries_, [](const auto& a, const auto& b) {
        return std::pair(a.second.frame, b.second.rank) < std::pair(b.second.frame, a.second.rank);
      });
      if (victim == entries_.end()) return nullptr;
      if (victim->second.frame == frame_ && victim->second.rank <= rank) return nullptr;
      slot = victim->second.slot;
      entries_.erase(victim);
    }
    return &entries_.emplace(key, Entry{{}, slot, frame_, rank}).first->second;
  }

 private:
  std::size_t capacity_ = 0;
  std::uint64_t frame_ = 0;
  std::unordered_map<TileKey, Entry> entries_;
};

}  // namespace tellurion
