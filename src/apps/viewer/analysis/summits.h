#pragma once

#include "apps/viewer/analysis/terms.h"
#include "apps/viewer/desk.h"

namespace tellurion::viewer {

// Whether it is an entity or a ring that stands still.
bool canClimb(const scene::Scene& scene, const scene::Item& item);

// Moves each of the selected that can to the highest ground nearby, in one step. A ring that
// follows an entity moves that.
void moveToHighestGround(const Desk& desk, const Terms& terms, JobStrip& jobs);

}  // namespace tellurion::viewer
