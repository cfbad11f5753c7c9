#include "apps/cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>

#include "apps/cli/report.h"
#include "base/installation.h"

namespace tellurion {
namespace {

constexpr const char* kOverview = R"(With no command, tellurion opens the viewer on an example.
For a command's options: tellurion COMMAND --help

Examples:
  tellurion view alps.tif
  tellurion render alps.tif --at 47.55,11.5 --altitude 5km --heading 180 -o alps.png
  tellurion height alps.tif --at 47.26,11.36 --json)";

void addOption(CLI::App& command, const Option& option) {
  const auto takeAll = [&option](const CLI::results_t& texts) {
    for (const std::string& text : texts) {
      if (const auto taken = option.take(text); !taken) {
        throw CLI::ValidationError(option.name, taken.error().message);
      }
    }
    return true;
  };
  const bool positional = !option.name.starts_with('-');
  if (!positional && option.type.empty()) {
    const auto set = [takeAll] { takeAll({""}); };
    command.add_flag_callback(option.name, set, option.help)->group(option.heading);
    return;
  }
  CLI::Option* added = command.add_option(option.name, CLI::callback_t(takeAll), option.help);
  added->type_name(option.type)->group(option.heading)->required(option.required);
  if (positional) added->expected(1, -1)->allow_extra_args();
  if (option.repeats) added->take_all();
}

Error usageError(const CLI::App& program, std::span<const CommandSyntax> commands,
                 const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  if (chosen.empty()) {
    std::string names;
    for (const CommandSyntax& command : commands) {
      names += (names.empty() ? "" : &command == &commands.back() ? " or " : ", ") + command.name;
    }
    return {ErrorKind::kUsage,
            fmt::format("Start with a command: {}. See tellurion --help.", names)};
  }
  const std::string cause = error.what();
  if (cause.ends_with('.')) return {ErrorKind::kUsage, cause};
  return {ErrorKind::kUsage,
          fmt::format("{}. See tellurion {} --help.", cause, chosen[0]->get_name())};
}

}  // namespace

std::variant<const CommandSyntax*, int> parseCommandLine(std::span<const CommandSyntax> commands,
                                                         std::vector<std::string> words) {
  CLI::App program("Tellurion: a globe for your own elevation and imagery, offline.", "tellurion");
  program.set_version_flag("--version", fmt::format("tellurion {}", version()),
                           "Print the version");
  program.set_help_flag("-h,--help", "Print this help");
  program.require_subcommand(1);
  program.footer(kOverview);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.get_formatter()->label("Positionals", "Inputs");
  const CommandSyntax* chosen = nullptr;
  for (const CommandSyntax& syntax : commands) {
    CLI::App& command = *program.add_subcommand(syntax.name, syntax.summary)->group("Commands");
    command.callback([&] { chosen = &syntax; });
    command.footer(syntax.options.footer);
    // CLI11 compares each option with all the others, which for every command takes 25 ms.
    if (std::ranges::find(words, syntax.name) == words.end()) continue;
    for (const Option& option : syntax.options.declared) addOption(command, option);
  }

  std::reverse(words.begin(), words.end());  // CLI11 takes them from the back.
  try {
    program.parse(words);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    return reportError(usageError(program, commands, error));
  }
  return chosen;
}

}  // namespace tellurion
