// Choosing the sites that together cover the most, whatever it is that covers a cell.
#pragma once

#include <functional>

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

  // A cell of the grid.
  bool contains(int x, int y) const;

  // In words across, and in rows down. Word n of any set has the grid's columns from 64 n.
  const Window& words() const { return words_; }
  std::uint64_t* row(int y) { return bits_.data() + offsetOf(y); }
  const std::uint64_t* row(int y) const { return bits_.data() + offsetOf(y); }

 private:
  std::size_t offsetOf(int y) const {
    return static_cast<std::size_t>(y - words_.y) * words_.width;
  }

  Window words_{};
  std::vector<std::uint64_t> bits_;
};

struct SiteChoice {
  std::vector<std::size_t> chosen;  // In rising order.
  bool provenBest = false;
};

// The `count` sets whose union weighs the most. It is exact where the choices are few enough to be
// searched in a second or so, and otherwise greedy, improved by swaps. `weightOfRow` gives the area
// of a cell in a row of the grid, or is empty if all weigh the same.
[[nodiscard]] Result<SiteChoice> chooseSites(std::span<const CellSet> covers, std::size_t count,
                                             const std::function<double(int y)>& weightOfRow = {},
                                             const std::stop_token& stop = {});

}  // namespace tellurion
