// Puts the sea at its level, whether a DEM has its floor or leaves it out.
//
// The built-in mask knows the coast only to a mile. So a void is sea where the mask is sure of
// that, and nearer the shore if it joins such a void. A void on a cliff above the sea stays
// unknown.
#pragma once

#include "engine/analysis/grid_view.h"

namespace tellurion {

// Raises the sea's floor, and fills the open sea. Voids near the shore and within `data` are left
// pending, and it tells whether there are any. `coarse` is as for isSea.
[[nodiscard]] Result<bool> levelSea(const GridView& grid, const HeightRows& heights, Window data,
                                    bool coarse);

// Reads a window, as far as levelSea takes it.
using LevelledReader = std::function<Result<bool>(const HeightRows& into)>;

// Makes each pending void sea or unknown. It may look past the window for that.
[[nodiscard]] Result<> settleShore(const GridView& grid, const HeightRows& heights,
                                   const LevelledReader& read);

}  // namespace tellurion
