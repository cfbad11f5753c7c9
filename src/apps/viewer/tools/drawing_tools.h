// The tools that make overlays.
#pragma once

#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

// Begun on an entity, the ring follows it.
std::unique_ptr<Tool> makeRingTool(Canvas& canvas, scene::Ring::Form form, bool sector = false);
// For every kind that is drawn as a line.
std::unique_ptr<Tool> makeLineTool(Canvas& canvas, scene::Drawing::Kind kind);
std::unique_ptr<Tool> makeAreaTool(Canvas& canvas);
std::unique_ptr<Tool> makeHoleTool(Canvas& canvas);
std::unique_ptr<Tool> makeSectorGridTool(Canvas& canvas);
std::unique_ptr<Tool> makeTextTool(Canvas& canvas);

// What is measured stays on the map until the tool is left, and is no part of the plan.
std::unique_ptr<Tool> makeMeasureTool(Canvas& canvas, bool area);

}  // namespace tellurion::viewer
