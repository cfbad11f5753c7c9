// Commands as JSON, for scripts, journals and the network.
#pragma once

#include "scene/command.h"

namespace tellurion::scene {

// An edit holds only the properties that it sets.
std::string commandText(const Command& command);
[[nodiscard]] Result<Command> parseCommand(std::string_view text);

}  // namespace tellurion::scene
