// Runs the real program.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "testing/support.h"

namespace tellurion {

struct Outcome {
  int status;  // 128 and up for a signal.
  std::string out, err;
};

class ProgramTest : public testing::Test {
 protected:
  // In `folder`, without a display, and with the validation layers on.
  Outcome run(const std::vector<std::string>& arguments) const;

  // Expects that status, nothing on standard output and one line of error, which it returns.
  std::string refusal(int status, const std::vector<std::string>& arguments) const;

  TemporaryFolder folder;
  std::vector<std::string> environment;  // Further NAME=VALUE words.
};

}  // namespace tellurion
