#pragma once

#include <span>
#include <variant>

#include "apps/cli/options.h"

namespace tellurion {

struct CommandSyntax {
  std::string name, summary;
  Options options;
};

// Passes the words after the program's name to the options of the command that they choose, and
// gives that command. After printing help or a usage error it gives the exit status instead.
[[nodiscard]] std::variant<const CommandSyntax*, int> parseCommandLine(
    std::span<const CommandSyntax> commands, std::vector<std::string> words);

}  // namespace tellurion
