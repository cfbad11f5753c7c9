#pragma once

#include "scene/item.h"

namespace tellurion::scene {

// Where a figure's label stands: inside its largest area, or else halfway along its longest line,
// or else at its first point. Nothing if it is empty.
std::optional<Position> labelPositionOf(const Figure& figure);

}  // namespace tellurion::scene
