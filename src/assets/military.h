#pragma once

#include "assets/drawing.h"
#include "assets/military_code.h"

namespace tellurion {

// In hundredths of the standard's L, about the middle of the frame.
struct MilitaryDrawing {
  Drawing drawing;
  glm::dvec2 anchor{0};
  Rgba halo;
};

MilitaryDrawing composeMilitary(MilitaryCode code);

SymbolImage drawMilitary(const MilitaryCode& code, double scale);

}  // namespace tellurion
