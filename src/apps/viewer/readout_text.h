// What the status bar says. None of it depends on the system's locale.
#pragma once

#include <optional>
#include <string>

#include "navigation/stage.h"
#include "tiles/layer_stack.h"

namespace tellurion::viewer {

std::string heightText(MslHeight onModel, const Body& body = {});
std::string heightText(const std::optional<GroundSample>& ground, const Body& body = {});
std::string sourceText(const GroundSample& ground);
std::string eyeText(const Camera& camera, const Stage& stage);

}  // namespace tellurion::viewer
