#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "apps/cli/command_line.h"
#include "apps/cli/json.h"

namespace tellurion {

namespace script {
struct Caller;
struct ProgramCommand;
}  // namespace script

// What a command has found, for people and for --json.
struct Printout {
  std::string text;
  Json json;
  int status = 0;  // 1 if what it found is a failure.
};

// One command: a file of its own, with a line below and in the table of commands.cpp.
class Command {
 public:
  virtual ~Command() = default;

  // The options write to this object's members. --json is declared for it.
  virtual void declare(Options& options) = 0;

  virtual Result<Printout> run() = 0;

  const script::Caller* caller = nullptr;  // Of the script that runs it, if one does.
  std::stop_token stop;                    // That script's.
};

std::unique_ptr<Command> renderCommand();
std::unique_ptr<Command> videoCommand();
std::unique_ptr<Command> benchCommand();
std::unique_ptr<Command> infoCommand();
std::unique_ptr<Command> heightCommand();
std::unique_ptr<Command> losCommand();
std::unique_ptr<Command> viewshedCommand();
std::unique_ptr<Command> packCommand();
std::unique_ptr<Command> heightmapCommand();
std::unique_ptr<Command> bundleCommand();
std::unique_ptr<Command> fetchCommand();
std::unique_ptr<Command> checkCommand();
std::unique_ptr<Command> convertCommand();
std::unique_ptr<Command> certificatesCommand();
std::unique_ptr<Command> searchCommand();
std::unique_ptr<Command> linkCommand();
std::unique_ptr<Command> coverageCommand();
std::unique_ptr<Command> profileCommand();
std::unique_ptr<Command> searchedCommand();
std::unique_ptr<Command> serveCommand();
std::unique_ptr<Command> watchCommand();
std::unique_ptr<Command> ephemerisCommand();
std::unique_ptr<Command> passesCommand();
std::unique_ptr<Command> scriptCommand();
std::unique_ptr<Command> exampleCommand();
std::unique_ptr<Command> doctorCommand();

// All of them but `script`, `example`, `certificates` and `doctor`, for scripts to call.
std::vector<script::ProgramCommand> commandsForScripts();

// Gives what `use` gives. The options last only as long as that call.
int withCommandSyntaxes(const std::function<int(std::span<const CommandSyntax>)>& use);

// Runs the command that the words after the program's name ask for, and gives the exit status.
int runCommand(const std::vector<std::string>& words);

// What the program does with no arguments. Gives the text to print.
Result<std::string> showExample();

// Returns only if it fails.
Error startViewer(std::vector<std::string> arguments);

}  // namespace tellurion
