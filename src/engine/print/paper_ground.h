#pragma once

#include "engine/world.h"

namespace tellurion {

// The same world, but where it has heights and no imagery the land is plain and pale. The screen's
// colours would drown lines and notes in ink, and their woods and rocks are only guessed.
[[nodiscard]] Result<World> onPaper(const World& world, const WarningSink& warn);

}  // namespace tellurion
