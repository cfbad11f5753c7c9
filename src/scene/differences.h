// Commands found from scenes, and put into words.
#pragma once

#include "scene/command.h"

namespace tellurion::scene {

// What takes the one to the other, whatever is locked. It has no changes if they are alike.
Command changesBetween(const Scene& before, const Scene& after);

// As in "moved Team 2" or "added 12 items". `before` is the scene that it applies to.
std::string descriptionOf(const Command& command, const Scene& before);

}  // namespace tellurion::scene
