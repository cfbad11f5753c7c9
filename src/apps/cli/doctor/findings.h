// What an installation needs of its machine, and whether it has it.
#pragma once

#include <string>
#include <vector>

namespace tellurion {

struct Diagnosis {
  enum class State { kOk, kNote, kFault };  // A note takes nothing away from the usual work.

  std::string topic;
  State state;
  std::string text;
  std::string remedy;  // Empty if none is needed, or if the text has it.
};

// It draws a small picture, and writes only a temporary file in each of the user's folders.
std::vector<Diagnosis> examineInstallation();

}  // namespace tellurion
