#pragma once

#include "analysis/cell_set.h"

namespace tellurion {

// Up to `count` summits among `cells`, which lie in `window`, as the centres that Ground::locate
// would give. Those farthest from any higher ground of the area come first, so they are the ones
// that command it, and are spread over it.
[[nodiscard]] Result<std::vector<glm::dvec2>> findHilltops(const Ground& ground, Window window,
                                                           const CellSet& cells, std::size_t count,
                                                           const std::stop_token& stop = {});

}  // namespace tellurion
