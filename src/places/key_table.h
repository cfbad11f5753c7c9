// Keys in order, each leading to a number, so that all that start alike lie together.
#pragma once

#include <algorithm>

#include "places/block_file.h"

namespace tellurion {

struct KeyTarget {
  std::uint32_t id : 30;
  bool otherName : 1;  // The key is not of its own name.
  bool laterWord : 1;  // The key leaves out the name's first words.
};

class KeyTableWriter {
 public:
  // With `everyWord`, also the rest of the key from each of its later words.
  void add(std::string_view key, std::uint32_t id, bool otherName, bool everyWord);

  // Gives the number of the block by which a KeyTable finds it.
  std::size_t write(BlockWriter& file);

 private:
  struct Entry {
    std::uint64_t head;  // The first bytes, which decide most comparisons.
    std::uint64_t start : 48, length : 16;
    KeyTarget target;
  };
  std::string_view keyAt(const Entry& entry) const;
  void writeBlock(std::span<const Entry> entries, BlockWriter& file) const;

  std::string text_;
  std::vector<Entry> entries_;
};

// Any thread may call it. It reads nothing until it is asked.
class KeyTable {
 public:
  KeyTable(const BlockFile& file, std::size_t block) : file_(file), block_(block) {}

  // Calls `visit(key, target)` for the keys that start with `prefix`, in order, while it is true.
  template <class Visit>
  void scan(std::string_view prefix, Visit visit) const {
    const Directory& all = directory();
    // Equal keys may run on from the block before the first that starts with one.
    std::size_t b = std::max(all.firstKeys.lowerBound(prefix), std::size_t{1}) - 1;
    for (bool first = true; b < all.blocks.size(); ++b, first = false) {
      if (!first && !all.firstKeys[b].starts_with(prefix)) return;
      const Block& block = blockAt(all, b);
      const std::size_t count = block.targets.size();
      const bool throughout = count > 0 && block.keys[count - 1].starts_with(prefix);
      for (std::size_t i = first ? block.keys.lowerBound(prefix) : 0; i < count; ++i) {
        if (!throughout && !block.keys[i].starts_with(prefix)) return;
        if (!visit(block.keys[i], block.targets[i])) return;
      }
    }
  }

  bool hasPrefix(std::string_view prefix) const;

 private:
  struct Keys {
    std::string_view operator[](std::size_t i) const {
      return {text.data() + starts[i], starts[i + 1] - starts[i]};
    }
    std::size_t lowerBound(std::string_view key) const;

    std::string text;
    std::vector<std::uint32_t> starts{0};
  };
  struct Block {
    Keys keys;
    std::vector<KeyTarget> targets;
  };
  struct Directory {
    Keys firstKeys;
    std::vector<Decoded<Block>> blocks;
  };

  const Directory& directory() const;
  const Block& blockAt(const Directory& all, std::size_t index) const;

  const BlockFile& file_;
  std::size_t block_;  // The directory, which follows its blocks.
  Decoded<Directory> directory_;
};

}  // namespace tellurion
