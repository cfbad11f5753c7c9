// The regions that places lie in, as a tree, and the names by which a search narrows to them.
#pragma once

#include <unordered_map>

#include "places/key_table.h"
#include "places/place_index.h"

namespace tellurion {

class RegionTableWriter {
 public:
  explicit RegionTableWriter(const RegionAliases& aliases) : aliases_(aliases) {}

  // Of a region as Place has it. No region is 0.
  std::uint32_t idOf(const std::string& region);

  // Gives the number of the block by which a RegionTable finds it.
  std::size_t write(BlockWriter& file);

 private:
  const RegionAliases& aliases_;
  std::unordered_map<std::string, std::uint32_t> ids_{{"", 0}};
  Column parents_, names_;
  KeyTableWriter keys_;
};

enum class RegionFit : std::uint8_t { kNone, kStart, kWhole };

// Any thread may call it. It reads nothing until it is asked.
class RegionTable {
 public:
  RegionTable(const BlockFile& file, std::size_t block)
      : file_(file), block_(block), keys_(file, block - 1) {}

  std::string textOf(std::uint32_t id) const;

  // For each id, how well the region, or one around it, fits all of `qualifiers`, such as "Texas"
  // and "US". Empty if none does.
  std::vector<RegionFit> fitting(std::span<const std::string_view> qualifiers) const;

 private:
  struct Tree {
    std::vector<std::uint32_t> parents{0};  // Each is less than its child.
    std::vector<std::string> names{""};
  };
  const Tree& tree() const;
  std::vector<RegionFit> fitting(std::string_view qualifier) const;

  const BlockFile& file_;
  std::size_t block_;
  KeyTable keys_;
  Decoded<Tree> tree_;
};

}  // namespace tellurion
