#pragma once

#include "engine/openers/opener.h"

namespace tellurion {

// One layer, drawn from a store of vector tiles in the style that `spec` names.
[[nodiscard]] Result<OpenedInput> openVectorTiles(std::shared_ptr<const TileStore> store,
                                                  const std::string& name, const InputSpec& spec,
                                                  const OpenContext& context);

}  // namespace tellurion
