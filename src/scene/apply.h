// Carries out commands.
#pragma once

#include "scene/command.h"
#include "scene/item_lists.h"

namespace tellurion::scene {

struct Applied {
  Scene scene;
  Command inverse;  // It has no changes if the command changed nothing.
};

// Taking a command back returns to a scene that was valid, whatever has been locked on the way.
enum class Checks : std::uint8_t { kAll, kNone };

// What does not exist is refused with any `checks`.
[[nodiscard]] Result<Applied> applied(Scene scene, const Command& command, Checks checks,
                                      ItemLists& lists);

}  // namespace tellurion::scene
