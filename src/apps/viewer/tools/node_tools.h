// The tools that build a site, and that walk through it.
#pragma once

#include "apps/viewer/input.h"
#include "apps/viewer/tools/tool.h"

namespace tellurion::viewer {

// Adds those that are models, and gives back the rest. They stand in a row from what shows at the
// pixel, by default the middle one; on a model, they are attached to it. Plan::onRefusal hears of
// one that cannot be read.
std::vector<Input> placeModels(Canvas& canvas, std::vector<Input> inputs,
                               std::optional<glm::dvec2> pixel = {});

std::unique_ptr<Tool> makeModelTool(Canvas& canvas);
// Of lamps, emitters and sounds.
std::unique_ptr<Tool> makeEffectTool(Canvas& canvas);
std::unique_ptr<Tool> makeWalkTool(Canvas& canvas);

}  // namespace tellurion::viewer
