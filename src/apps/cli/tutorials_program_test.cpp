// Runs the commands of docs/tutorials, and looks for the results that the pages quote.
#include <regex>
#include <sstream>

#include "apps/cli/test_program.h"
#include "base/child_process.h"
#include "base/system.h"
#include "io/test_rasters.h"
#include "live/test_network.h"

namespace tellurion {
namespace {

struct Step {
  std::string command;
  std::vector<std::string> quoted;  // Lines that it prints, in order, among others.
};

std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

// In a block marked `console`, a command follows a dollar sign, and runs on after a backslash.
std::vector<Step> stepsOf(const std::string& page) {
  std::vector<Step> steps;
  bool inBlock = false;
  for (const std::string& line : linesOf(page)) {
    if (line.starts_with("```")) {
      inBlock = line == "```console";
    } else if (inBlock && line.starts_with("$ ")) {
      steps.push_back({line.substr(2)});
    } else if (inBlock && steps.at(steps.size() - 1).command.ends_with('\\')) {
      steps.back().command += "\n" + line;
    } else if (inBlock && line != "...") {
      steps.back().quoted.push_back(line);
    }
  }
  return steps;
}

class Tutorials : public ProgramTest {
 protected:
  // In one shell, in a folder that has the checkout's data. The only change to the commands is a
  // free port in place of the usual one, on which the machine may have a server.
  void follow(const std::string& name) {
    const std::string port = std::to_string(live::TestSocket().address().port);
    const std::vector<Step> steps = stepsOf(std::regex_replace(
        readText(TELLURION_DOCS "/tutorials/" + name), std::regex("\\b4747\\b"), port));
    ASSERT_GE(steps.size(), 2);
    std::filesystem::create_directory_symlink(dataDirectory(), folder / "data");
    std::string script = R"(set -e; cd "$1"; PATH=$2:$PATH; unset DISPLAY WAYLAND_DISPLAY
export TELLURION_VALIDATE=1 XDG_STATE_HOME=$PWD/state XDG_CONFIG_HOME=$PWD/config
trap 'jobs -p | xargs -r kill' EXIT
)";
    for (std::size_t i = 0; i < steps.size(); ++i)
      script += fmt::format("{{ {}\n}} >printed-{} 2>&1\n", steps[i].command, i);
    const auto shell = valueOf(ChildProcess::start(
        "bash", {"-c", script, "bash", folder.path(), programDirectory() / "../bin"}));
    const auto ending = shell->finish();

    std::string transcript;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const std::filesystem::path file = folder / fmt::format("printed-{}", i);
      if (!exists(file)) break;
      const std::string printed = readText(file);
      transcript += "$ " + steps[i].command + "\n" + printed;
      const std::vector<std::string> lines = linesOf(printed);
      auto next = lines.begin();
      for (const std::string& quoted : steps[i].quoted) {
        const auto found = std::find(next, lines.end(), quoted);
        EXPECT_TRUE(found != lines.end()) << "$ " << steps[i].command << "\n"
                                          << printed << "lacks:\n"
                                          << quoted;
        if (found != lines.end()) next = found + 1;
      }
    }
    ASSERT_EQ(ending.fault, "") << transcript << ending.errors;
    EXPECT_THAT(transcript, Not(testing::HasSubstr("warning")));
  }
};

TEST_F(Tutorials, ASearchPlanOnPaper) {
  follow("search-plan.md");
}

TEST_F(Tutorials, ThreeRepeaters) {
  follow("repeaters.md");
}

TEST_F(Tutorials, ADroneRoute) {
  follow("drone-route.md");
}

TEST_F(Tutorials, APosterAndAFilm) {
  follow("poster-and-film.md");
}

TEST_F(Tutorials, ALivePictureAndItsReplay) {
  follow("live-picture.md");
}

}  // namespace
}  // namespace tellurion
