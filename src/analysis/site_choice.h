// Choosing the sites that together cover the most, whatever it is that covers a cell.
#pragma once

#include <functional>

#include "analysis/cell_set.h"

namespace tellurion {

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
