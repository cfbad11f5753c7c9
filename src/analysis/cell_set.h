#pragma once

#include <vector>

#include "analysis/ground.h"

namespace tellurion {

// A set of a grid's cells, as one bit for each cell of a window.
class CellSet {
 public:
  CellSet() = default;
  explicit CellSet(Window window);

  // `holds(x, y)` counts from the window's corner.
  template <class Holds>
  static CellSet where(Window window, Holds holds) {
    CellSet set(window);
    for (int y = 0; y < window.height; ++y) {
      std::uint64_t* words = set.row(window.y + y);
      for (int x = 0, bit = window.x & 63; x < window.width; ++x, ++bit) {
        words[bit >> 6] |= std::uint64_t{holds(x, y)} << (bit & 63);
      }
    }
    return set;
  }

  // Those whose centres the rings wind around. Their points are as Ground::locate gives them.
  static CellSet within(Window window, std::span<const std::vector<glm::dvec2>> rings);

  void keepOnly(const CellSet& other);

  // A cell of the grid.
  bool contains(int x, int y) const { return (wordAt(x >> 6, y) >> (x & 63) & 1) != 0; }

  // In words across, and in rows down. Word n of any set has the grid's columns from 64 n.
  const Window& words() const { return words_; }
  std::uint64_t* row(int y) { return bits_.data() + offsetOf(y); }
  const std::uint64_t* row(int y) const { return bits_.data() + offsetOf(y); }

 private:
  std::uint64_t wordAt(int word, int y) const {
    const int x = word - words_.x;
    return x >= 0 && x < words_.width && y >= words_.y && y < words_.y + words_.height ? row(y)[x]
                                                                                       : 0;
  }
  std::size_t offsetOf(int y) const {
    return static_cast<std::size_t>(y - words_.y) * words_.width;
  }

  Window words_{};
  std::vector<std::uint64_t> bits_;
};

}  // namespace tellurion
