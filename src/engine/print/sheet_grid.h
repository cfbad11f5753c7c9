#pragma once

#include "engine/print/sheet.h"

namespace tellurion {

// What the margin says of a grid.
struct GridNotes {
  std::vector<std::string> sentences;
  std::string centre;            // The reference of the sheet's. Empty in degrees.
  std::optional<Degrees> north;  // At the sheet's centre, clockwise from true north.
};

// Its lines over the map, each zone's within that zone, and their numbers around it. A grid in
// metres gives way to degrees on a small scale, and the British one to UTM outside Great Britain.
GridNotes addGrid(Sheet& sheet, scene::GridKind kind);

}  // namespace tellurion
