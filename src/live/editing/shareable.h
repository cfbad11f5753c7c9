// The part of a scene that may cross the network. It is what is listed here and no more, so a new
// property stays at home until it is added. Nothing listed names a file or holds code.
#pragma once

#include "scene/command.h"

namespace tellurion::live {

scene::Item shareable(const scene::Item& item);
// Without its maps. What needs no change is the same object.
scene::Scene shareable(const scene::Scene& scene);
scene::Command shareable(const scene::Command& command);

// Of a command that has been made on a document whose scene also holds things of its own, and so
// numbers its layers differently. It took `before` to `after`.
scene::Command sharedPartOf(const scene::Command& command, const scene::Scene& before,
                            const scene::Scene& after);

// `shared` with what `own` has that is not shared: its maps, its other settings, and the models and
// sounds of its items.
scene::Scene withOwnParts(scene::Scene shared, const scene::Scene& own);

}  // namespace tellurion::live
