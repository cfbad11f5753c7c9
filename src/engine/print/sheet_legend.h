#pragma once

#include "engine/print/sheet.h"

namespace tellurion {

// Lists what this sheet shows: results, symbols and shapes, and the aids. Gives the credits of the
// results.
std::vector<std::string> addLegend(Sheet& sheet, const Panel& panel, const Picture& picture);

}  // namespace tellurion
