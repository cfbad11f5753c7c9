#pragma once

#include "apps/viewer/inspector/property.h"

namespace tellurion::viewer {

// What the inspector shows of satellites.
std::vector<Property> orbitProperties();

}  // namespace tellurion::viewer
