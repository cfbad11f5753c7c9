#include <algorithm>

#include "apps/cli/command.h"
#include "apps/cli/doctor/findings.h"
#include "apps/cli/report.h"
#include "base/installation.h"

namespace tellurion {
namespace {

class Doctor : public Command {
 public:
  void declare(Options& options) override {
    options.note("It exits with 1 if it finds a fault. Nothing is sent anywhere.");
  }

  Result<Printout> run() override {
    constexpr std::array kStates{"ok", "note", "fault"};
    const std::vector<Diagnosis> findings = examineInstallation();
    const std::string folder = installationDirectory().string();
    std::string text = fmt::format("Tellurion {}, in {}\n\n", version(), printable(folder));
    Json list = Json::array();
    for (const auto& [topic, state, what, remedy] : findings) {
      const char* name = kStates[static_cast<std::size_t>(state)];
      text += fmt::format("{:<6}{:<13}{}\n", name, topic, printable(what));
      if (!remedy.empty()) text += fmt::format("{:19}{}\n", "", remedy);
      list.append(Json::object({{"topic", topic},
                                {"state", name},
                                {"text", what},
                                {"remedy", remedy.empty() ? Json() : Json(remedy)}}));
    }
    const bool well =
        std::ranges::count(findings, Diagnosis::State::kFault, &Diagnosis::state) == 0;
    return Printout{
        text,
        Json::object(
            {{"ok", well}, {"version", version()}, {"folder", folder}, {"findings", list}}),
        well ? 0 : 1};
  }
};

}  // namespace

std::unique_ptr<Command> doctorCommand() {
  return std::make_unique<Doctor>();
}

}  // namespace tellurion
