// Round landforms. Each lies wholly within one cell of a lattice, so a point meets at most one.
#pragma once

#include "worlds/strip.h"

namespace tellurion::worlds {

struct CraterField {
  noise::Lattice lattice;
  float cellMetres;
  float share;  // Of the cells that hold one.
  bool volcanoes = false;
};

// Bowls with rims and blankets of ejecta, the larger with flat floors and central peaks. Or cones
// with calderas. With `heightsOnly`, slopes and ejecta may be left out.
void addCraters(Strip& strip, const CraterField& field, float weight, bool heightsOnly);

}  // namespace tellurion::worlds
