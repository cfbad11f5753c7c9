#pragma once

#include "scene/command.h"

namespace tellurion::scene {

// Gathers the inverse of a run of commands. Repeated edits of one thing keep only its first values,
// so a drag takes no more memory than one of its moves.
class StepInverse {
 public:
  // That of the command which was applied last.
  void add(Command inverse);

  // Without the edits that ended where they began. `scene` is the present one.
  Command finish(const Scene& scene) &&;

 private:
  bool merge(Change& later);

  Command inverse_;  // Its changes are held in reverse.
};

}  // namespace tellurion::scene
