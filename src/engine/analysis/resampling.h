#pragma once

#include "analysis/lattice.h"
#include "engine/analysis/grid_view.h"

namespace tellurion {

// Gives the unknown cells of a window of `grid` the heights of `source`'s surface at their centres.
[[nodiscard]] Result<> fillFrom(const GridView& source, const GridView& grid,
                                const HeightRows& heights, const std::stop_token& stop);

// The cells at which `from`'s lie in `to`, to about a centimetre if they are `metresApart` = 500.
Lattice<glm::dvec2> cellsAcross(const GridView& from, Window window, double metresApart,
                                const GridView& to);

// Around those of the points that are on a grid at all, with room to interpolate.
Window windowAroundKnown(std::vector<glm::dvec2> cells);

}  // namespace tellurion
