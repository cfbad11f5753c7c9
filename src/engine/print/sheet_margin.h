// What surrounds a sheet's map, but for its legend and its grid's numbers.
#pragma once

#include "engine/print/sheet_grid.h"

namespace tellurion {

// "2025-06-01 09:30 UTC".
std::string minuteText(scene::Time time);

void addHeading(Sheet& sheet, const std::string& title, std::size_t number, std::size_t count);

// The scale bar, and under it the scale, the projection, the grid and the datums.
void addScaleAndNotes(Sheet& sheet, const GridNotes& grid, const Picture& picture);

void addNorth(Sheet& sheet, std::optional<Degrees> gridNorth);

// Where the sectors lie, with the numbers of their sheets. The first sheet is the overview.
void addIndex(Sheet& sheet, std::span<const PlannedSheet> sheets);

}  // namespace tellurion
