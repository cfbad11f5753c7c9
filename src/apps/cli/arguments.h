#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "apps/cli/view_arguments.h"

namespace tellurion {

enum class Command { kView, kRender, kBench, kInfo, kHeight };

// A command with its options, each one checked. A command reads only its own.
struct Arguments {
  Command command = Command::kView;
  ViewArguments view;
  bool json = false;

  std::filesystem::path output;
  std::vector<glm::ivec2> picks;
  int frames = 15;
  std::vector<LatLon> places;
  std::filesystem::path pointsFile;
};

// Takes the words after the program's name. After printing help or a usage error it gives the exit
// status instead.
[[nodiscard]] std::variant<Arguments, int> parseArguments(std::vector<std::string> words);

}  // namespace tellurion
