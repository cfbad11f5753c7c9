// Colours and ids as a scene spells them.
#pragma once

#include <optional>
#include <string>

#include "scene/id.h"
#include "tiles/raster.h"

namespace tellurion::scene {

// "#ff8000", or "#ff800040" if it is not opaque.
std::string hexText(Rgba colour);
std::optional<Rgba> hexColourIn(std::string_view text);

std::string idText(Id id);
std::optional<Id> idIn(std::string_view text);

}  // namespace tellurion::scene
