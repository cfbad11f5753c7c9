#pragma once

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tellurion {

// OBJ states no axes. Most programs write y up, and those that do not often say so in a comment.
inline bool saysZIsUp(std::string_view comment) {
  const std::string text = lowerCase(comment);
  return std::ranges::any_of(
      std::array{"z-up", "z up", "z_up", "up axis: z", "up axis z", "freecad", "openscad"},
      [&](const char* mark) { return text.find(mark) != std::string::npos; });
}

}  // namespace tellurion
