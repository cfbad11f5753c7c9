#pragma once

#include <fmt/core.h>

#include <concepts>
#include <string>

namespace tellurion {

// "1 site", "3 sites".
std::string counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace tellurion
