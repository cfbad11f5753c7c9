#include <algorithm>

#include "apps/cli/command.h"
#include "base/files.h"
#include "engine/bundle/bundle_format.h"
#include "engine/example_scene.h"

namespace tellurion {
namespace {

// The command that shows a scene, as these options ask.
const char* commandFor(const std::vector<std::string>& options) {
  const auto given = std::ranges::find_if(options, [](const std::string& word) {
    return word.starts_with("-o") || word.starts_with("--output");
  });
  if (given == options.end()) return "view";
  const bool apart = (*given == "-o" || *given == "--output") && given + 1 != options.end();
  const std::filesystem::path output = apart ? given[1] : *given;
  if (isBundle(output)) return "bundle";
  const bool numbered = output.filename().string().find_first_of("%#") != std::string::npos;
  return numbered || extensionOf(output) == ".mp4" ? "video" : "render";
}

class ShowExample : public Command {
 public:
  void declare(Options& options) override {
    options
        .positional("NAME", words_,
                    "search, repeaters, drone, valley, offshore or saturn, then options")
        .required = true;
    options.note(
        "It opens in the viewer. With -o FILE.mp4 or -o frames/%04d.png it takes the options of "
        "video,\nwith -o FILE.tellurionz those of bundle, and with any other -o those of render.");
  }

  Result<Printout> run() override {
    const auto scene = exampleScene(words_.front());
    if (!scene) return failure(scene);
    std::vector<std::string> words{commandFor(words_), scene->string()};
    words.insert(words.end(), words_.begin() + 1, words_.end());
    return Printout{"", Json::object({{"scene", scene->string()}}), runCommand(words)};
  }

 private:
  std::vector<std::string> words_;
};

}  // namespace

std::unique_ptr<Command> exampleCommand() {
  return std::make_unique<ShowExample>();
}

}  // namespace tellurion
