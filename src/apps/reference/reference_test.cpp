// Gives what the build has written to the programs that will read it.
#include <gmock/gmock.h>

#include "base/child_process.h"
#include "base/installation.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

// `file` is under share/, and comes last.
std::string printedBy(const char* program, std::vector<std::string> arguments, const char* file) {
  arguments.push_back(installationDirectory() / "share" / file);
  const auto ending = valueOf(ChildProcess::start(program, arguments))->finish();
  EXPECT_EQ(ending.fault + ending.errors, "");
  return ending.output;
}

TEST(Reference, ManSetsThePageWithoutAWarning) {
  const std::string page =
      printedBy("groff", {"-k", "-man", "-ww", "-Tutf8", "-P-cbou"}, "man/man1/tellurion.1");
  EXPECT_THAT(page, testing::ContainsRegex("viewshed +Map what can be seen"));
}

std::string bashOffers(const std::string& line) {
  const std::string script = fmt::format(
      R"(source "$0"; compopt() {{ echo files; }}; COMP_WORDS=({}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
         _tellurion tellurion "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo -n "${{COMPREPLY[*]}}")",
      line);
  return printedBy("bash", {"-c", script}, "bash-completion/completions/tellurion");
}

TEST(Reference, BashCompletesCommandsOptionsValuesAndFiles) {
  EXPECT_EQ(bashOffers("tellurion vie"), "view viewshed");
  EXPECT_EQ(bashOffers("tellurion viewshed alps.tif --target-h"), "--target-height");
  EXPECT_EQ(bashOffers("tellurion los --refraction ''"), "optical radio");
  EXPECT_EQ(bashOffers("tellurion render --heading ''"), "");
  EXPECT_EQ(bashOffers("tellurion render -o ''"), "files\n");
  EXPECT_EQ(bashOffers("tellurion render al"), "files\n");
}

TEST(Reference, FishCompletesCommandsAndValues) {
  const std::string offered = printedBy(
      "fish",
      {"--no-config", "-c",
       "source $argv; complete -C 'tellurion doc'; complete -C 'tellurion los --refraction ra'"},
      "fish/vendor_completions.d/tellurion.fish");
  EXPECT_THAT(offered, testing::MatchesRegex("doctor\t[^\n]*\nradio\t[^\n]*\n"));
}

TEST(Reference, ZshIsGivenEachCommandsOptions) {
  const std::string given = printedBy(
      "zsh",
      {"-fc", "_arguments() print -rl -- $@[1,60]; words=(tellurion los -); CURRENT=3; source $0"},
      "zsh/vendor-completions/_tellurion");
  EXPECT_THAT(given, HasSubstr(":(optical radio)\n"));
}

}  // namespace
}  // namespace tellurion
