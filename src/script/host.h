// What a program gives the scripts that it runs.
#pragma once

#include <stop_token>

#include "engine/world.h"
#include "render/picture.h"

namespace tellurion::script {

// What a command has from the script that calls it.
struct Caller {
  std::stop_token stop;
  // Brings a picture up to date with the script, at the picture's time. May be null.
  std::function<Result<>(Picture&, Camera&)> direct;
};

struct ProgramCommand {
  struct Option {
    std::string name;  // "--output", or "INPUT" for the positional words.
    std::string type;  // As in the help. A flag has none.
    bool repeats = false;
  };
  using Arguments = std::vector<std::pair<std::string, std::string>>;  // By the options' names.

  std::string name;
  std::vector<Option> options;
  std::function<Result<std::string>(const Arguments&, const Caller&)> run;  // Gives JSON.
};

// Time is the processor's, so that a busy machine stops no script.
struct Limits {
  scene::Seconds step{HUGE_VAL};     // For a script's body, or for one timer or event.
  scene::Seconds catchUp{HUGE_VAL};  // For all the timers on the way to one picture.
  std::size_t memoryBytes = SIZE_MAX;
};
inline constexpr Limits kUntrustedLimits{scene::Seconds(5), scene::Seconds(60), 128U << 20};

struct Host {
  // Without trust a script reaches no file, process, network, shader or command.
  bool trusted = false;
  Limits limits = kUntrustedLimits;
  std::vector<ProgramCommand> commands;
  std::optional<World> world;    // Of the scene's maps. By default they are opened when needed.
  std::filesystem::path folder;  // Where a scene's scripts look for models and sounds.
  std::function<void(const std::string& line)> print = [](const std::string&) {};
  WarningSink warn = [](const std::string&) {};
};

}  // namespace tellurion::script
