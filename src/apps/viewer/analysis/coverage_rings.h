// Rings that show what a sensor at their centre sees.
#pragma once

#include "apps/viewer/inspector/property.h"
#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

std::unique_ptr<Tool> makeCoverageRingTool(Canvas& canvas);

// For the inspector.
std::vector<Property> coverageProperties();

}  // namespace tellurion::viewer
