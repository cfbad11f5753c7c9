// The part of a scene that may cross the network, or be recorded. It is what is listed, so a new
// property stays at home until it is added. Nothing listed names a file or holds code.
#pragma once

#include "scene/command.h"

namespace tellurion::scene {

Item shareable(const Item& item);
// Without its maps. What needs no change is the same object.
Scene shareable(const Scene& scene);
Command shareable(const Command& command);

// Of a command that has been made on a document whose scene also holds things of its own, and so
// numbers its layers differently. It took `before` to `after`.
Command sharedPartOf(const Command& command, const Scene& before, const Scene& after);

// `shared` with what `own` has that is not shared: its maps, its other settings, and the models and
// sounds of its items.
Scene withOwnParts(Scene shared, const Scene& own);

}  // namespace tellurion::scene
