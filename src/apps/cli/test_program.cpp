#include "apps/cli/test_program.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>

#include "base/system.h"
#include "io/test_rasters.h"

namespace tellurion {
namespace {

std::string shellWord(const std::string& text) {
  std::string word = " '";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace

Outcome ProgramTest::run(const std::vector<std::string>& arguments) const {
  const TemporaryFolder streams;
  std::string command = "cd" + shellWord(folder.path()) +
                        " && env -u DISPLAY -u WAYLAND_DISPLAY TELLURION_VALIDATE=1";
  for (const std::string& word : environment) command += shellWord(word);
  command += shellWord(programDirectory() / "../bin/tellurion");
  for (const std::string& word : arguments) command += shellWord(word);
  command += " >" + shellWord(streams / "out") + " 2>" + shellWord(streams / "err");
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          readText(streams / "out"), readText(streams / "err")};
}

std::string ProgramTest::refusal(int status, const std::vector<std::string>& arguments) const {
  const Outcome outcome = run(arguments);
  SCOPED_TRACE(testing::PrintToString(arguments));
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  EXPECT_THAT(outcome.err, testing::StartsWith("tellurion: "));
  return outcome.err;
}

}  // namespace tellurion
