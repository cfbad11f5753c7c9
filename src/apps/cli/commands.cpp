#include <algorithm>
#include <array>
#include <cstdio>

#include "apps/cli/command.h"
#include "apps/cli/command_line.h"
#include "apps/cli/report.h"
#include "apps/cli/view_arguments.h"
#include "script/host.h"

namespace tellurion {
namespace {

struct Entry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

constexpr std::array kCommands{
    Entry{"render", "Draw a picture", renderCommand},
    Entry{"video", "Make a film", videoCommand},
    Entry{"bench", "Time the drawing of a view", benchCommand},
    Entry{"info", "Say what an input is, and where", infoCommand},
    Entry{"height", "Give the ground's height at places", heightCommand},
    Entry{"search", "Find places by name", searchCommand},
    Entry{"convert", "Turn a plan from one format into another", convertCommand},
    Entry{"los", "Say whether one place can be seen from another", losCommand},
    Entry{"viewshed", "Map what can be seen from one site or many", viewshedCommand},
    Entry{"link", "Predict the signal of a radio path", linkCommand},
    Entry{"coverage", "Map the radio signal from one site or many", coverageCommand},
    Entry{"profile", "Give a route's climb, walking time and clearance", profileCommand},
    Entry{"searched", "Map the ground that teams have searched", searchedCommand},
    Entry{"ephemeris", "Say where a planet, moon or satellite is", ephemerisCommand},
    Entry{"passes", "List when satellites rise and set for a site", passesCommand},
    Entry{"pack", "Put inputs into one file of tiles, for use offline", packCommand},
    Entry{"heightmap", "Export the ground as a RAW16 or RAW-FP32 heightmap", heightmapCommand},
    Entry{"bundle", "Put a scene and all that it needs into one file", bundleCommand},
    Entry{"fetch", "Download an area into a pack, or satellites' elements", fetchCommand},
    Entry{"check", "Verify a pack, and find its gaps", checkCommand},
    Entry{"serve", "Share a scene and live feeds with many clients", serveCommand},
    Entry{"watch", "Print the picture that a server shares", watchCommand},
    Entry{"example", "Open, draw or film an example", exampleCommand},
    Entry{"script", "Run a Lua script", scriptCommand},
    Entry{"certificates", "Make the packages by which TAK phones join a server",
          certificatesCommand},
    Entry{"doctor", "Check the device, the drivers and the data", doctorCommand},
};

// `view`, and then the table's, with what their options write to.
struct DeclaredCommands {
  DeclaredCommands() : syntaxes{viewSyntax(view)} {
    for (const Entry& entry : kCommands) {
      Options& options = syntaxes.emplace_back(CommandSyntax{entry.name, entry.summary}).options;
      options.flag("--json", json, true, "Print one JSON object");
      commands.emplace_back(entry.make())->declare(options);
    }
  }

  ViewArguments view;
  bool json = false;
  std::vector<CommandSyntax> syntaxes;
  std::vector<std::unique_ptr<Command>> commands;
};

int print(const std::string& text, int status) {
  if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) != 0) {
    return reportError({ErrorKind::kUnavailable, "The standard output cannot be written."});
  }
  return status;
}

// What follows the name of a script or of an example is its own, options too.
std::vector<std::string> withScriptArgumentsApart(std::vector<std::string> words) {
  if (words[0] == "example" && words.size() > 1 && !words[1].starts_with('-'))
    words.insert(words.begin() + 1, "--");
  if (words[0] != "script") return words;
  const auto file = std::ranges::find_if(words, [](const std::string& word) {
    return word == "--" || (word.ends_with(".lua") && !word.starts_with('-'));
  });
  if (file != words.end() && *file != "--") words.insert(file, "--");
  return words;
}

// "--output" of "-o,--output".
std::string longNameOf(const Option& option) {
  return option.name.substr(option.name.rfind(',') + 1);
}

Result<std::string> runForScript(const Entry& entry,
                                 const script::ProgramCommand::Arguments& arguments,
                                 const script::Caller& caller) {
  const std::unique_ptr<Command> command = entry.make();
  command->caller = &caller;
  command->stop = caller.stop;
  Options options;
  command->declare(options);
  for (const Option& option : options.declared) {
    const std::string name = longNameOf(option);
    bool given = false;
    for (const auto& [key, text] : arguments) {
      if (key != name) continue;
      given = true;
      if (const auto taken = option.take(text); !taken)
        return fail(ErrorKind::kUsage, "{}: {}", name, taken.error().message);
    }
    if (option.required && !given) return fail(ErrorKind::kUsage, "{} needs {}.", entry.name, name);
  }
  return command->run().map([](const Printout& printout) { return printout.json.text(); });
}

}  // namespace

std::vector<script::ProgramCommand> commandsForScripts() {
  std::vector<script::ProgramCommand> commands;
  for (const Entry& entry : kCommands) {
    if (entry.make == scriptCommand || entry.make == exampleCommand ||
        entry.make == certificatesCommand || entry.make == doctorCommand)
      continue;
    script::ProgramCommand& command = commands.emplace_back(script::ProgramCommand{entry.name});
    Options options;
    const std::unique_ptr<Command> sample = entry.make();
    sample->declare(options);
    for (const Option& option : options.declared)
      command.options.push_back({longNameOf(option), option.type, option.repeats});
    command.run = std::bind_front(runForScript, entry);
  }
  return commands;
}

int withCommandSyntaxes(const std::function<int(std::span<const CommandSyntax>)>& use) {
  return use(DeclaredCommands().syntaxes);
}

int runCommand(const std::vector<std::string>& words) {
  if (words.empty()) {
    const auto text = showExample();
    return text ? print(*text, 0) : reportError(text.error());
  }

  auto [view, json, syntaxes, commands] = DeclaredCommands();
  const auto parsed = parseCommandLine(syntaxes, withScriptArgumentsApart(words));
  if (const int* status = std::get_if<int>(&parsed)) return *status;

  const auto chosen = std::get<const CommandSyntax*>(parsed) - syntaxes.data();
  if (chosen == 0) return reportError(startViewer({words.begin() + 1, words.end()}));
  const auto printout = commands[chosen - 1]->run();
  if (!printout) return reportError(printout.error());
  return print(json ? printout->json.text() + "\n" : printout->text, printout->status);
}

}  // namespace tellurion
