// Undoing in a scene that others edit too.
#pragma once

#include "scene/apply.h"

namespace tellurion::scene {

// The layers that an inverse would remove, as they are in `scene`.
std::vector<Layer> layersRemovedBy(const Command& inverse, const Scene& scene);

struct Undone {
  Applied applied;
  Command command;  // What was done.
};

// Applies what of `inverse` still takes back its user's own work. It leaves what is gone or locked,
// the properties of items that others have set since, and what others have put into the layers that
// it would remove, which were `removed` when it was made.
Undone undoneAmongOthers(const Scene& scene, const Command& inverse,
                         const std::vector<Layer>& removed, ItemLists& lists);

}  // namespace tellurion::scene
