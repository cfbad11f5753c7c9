#pragma once

#include "io/pack/pack_layer.h"

namespace tellurion {

// Numbers the new layers after the `earlier` ones of the same pack. Copied tiles join an earlier
// layer of their name instead. Gives the ids of the earlier layers that the new ones replace.
std::vector<int> assignIds(std::span<PackLayer* const> added, std::span<const PackLayer> earlier);

}  // namespace tellurion
