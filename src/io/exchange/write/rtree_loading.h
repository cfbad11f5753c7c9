#pragma once

#include <glm/vec2.hpp>

#include <vector>

#include "tiles/connection.h"

namespace tellurion {

struct RtreeEntry {
  std::int64_t id;
  glm::vec2 low, high;

  // The smallest box of floats that holds this one.
  static RtreeEntry around(std::int64_t id, glm::dvec2 low, glm::dvec2 high);
};

// Fills an empty R*Tree table of two dimensions, far faster than inserting would. `table` must
// need no quotes, and each entry's id must be one more than the last.
[[nodiscard]] Result<> loadRtree(Connection& database, const std::string& table,
                                 std::vector<RtreeEntry> entries);

}  // namespace tellurion
