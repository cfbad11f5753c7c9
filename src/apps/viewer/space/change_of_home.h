#pragma once

#include "engine/world.h"
#include "scene/command.h"

namespace tellurion::viewer {

// Moves a plan to another body. Its maps, bookmarks and film keys stay where they are. Items
// cannot, so a plan that has some is refused. `opened` has the plan's maps.
[[nodiscard]] Result<scene::Command> changeOfHome(const scene::Scene& scene, const World& opened,
                                                  const Body& body);

}  // namespace tellurion::viewer
