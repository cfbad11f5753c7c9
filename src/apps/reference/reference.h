// The command line, described for man and for the shells.
#pragma once

#include "apps/cli/command_line.h"

namespace tellurion::reference {

using Commands = std::span<const CommandSyntax>;

std::string manPage(Commands commands);

std::string bashCompletion(Commands commands);
std::string zshCompletion(Commands commands);
std::string fishCompletion(Commands commands);

// "-o" and "--output". None for the positional words.
inline std::vector<std::string> spellingsOf(const Option& option) {
  if (!option.name.starts_with('-')) return {};
  const std::size_t comma = option.name.find(',');
  if (comma == std::string::npos) return {option.name};
  return {option.name.substr(0, comma), option.name.substr(comma + 1)};
}

// With each character of `special` replaced by `before`, itself and `after`.
inline std::string escaped(std::string_view text, std::string_view special,
                           std::string_view before = "\\", std::string_view after = "") {
  std::string safe;
  for (const char c : text) {
    if (special.find(c) == std::string_view::npos) {
      safe += c;
    } else {
      safe.append(before).append(1, c).append(after);
    }
  }
  return safe;
}

}  // namespace tellurion::reference
