#pragma once

#include "assets/model.h"

namespace tellurion::assets {

// The parent's frame from the part's.
glm::mat4 matrixOf(const Placement& placement);

}  // namespace tellurion::assets
