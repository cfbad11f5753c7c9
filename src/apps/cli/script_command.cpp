#include <cstdio>

#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/scene_scripts.h"
#include "audio/backend.h"

namespace tellurion {
namespace {

Result<scene::Seconds> parseTimeLimit(const std::string& text) {
  return parseNumber(text, 0.001, 1e9).map([](double seconds) { return scene::Seconds(seconds); });
}

class RunScript : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", words_, "A Lua file, then its own arguments").required = true;
    options.value("--time-limit", "SECONDS", limit_, parseTimeLimit,
                  "Stop it after so much processor time (default: never)");
    options.note("The script has full power, files included. Options go before its name.");
  }

  Result<Printout> run() override {
    audio::forgoSpeakers();
    script::Host host = trustedHost();
    host.limits.step = limit_;
    host.print = [](const std::string& line) {
      std::fwrite(line.data(), 1, line.size(), stdout);
      std::fputc('\n', stdout);
      std::fflush(stdout);
    };
    script::Session session(std::move(host), std::make_shared<const scene::Scene>(),
                            script::Role::kProgram);
    const auto ran = session.runFile(words_.front(), {words_.begin() + 1, words_.end()});
    if (!ran && !session.exitStatus()) return failure(ran);
    const int status = session.exitStatus().value_or(0);
    return Printout{"", Json::object({{"status", status}}), status};
  }

 private:
  std::vector<std::string> words_;
  scene::Seconds limit_ = script::Limits().step;
};

}  // namespace

std::unique_ptr<Command> scriptCommand() {
  return std::make_unique<RunScript>();
}

}  // namespace tellurion
