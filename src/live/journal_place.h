#pragma once

#include "engine/world.h"

namespace tellurion::live {

// In the user's state, named after the inputs' paths, so that the same command finds it again.
// Without inputs it is named after the port. Empty if the user has no home.
std::filesystem::path defaultJournalFolder(const World& inputs, std::uint16_t port);

// For ServerOptions::origin. It changes with the contents of scenes and plans, and with the paths
// of maps.
std::string originOf(const World& inputs);

}  // namespace tellurion::live
