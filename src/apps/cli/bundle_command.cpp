#include "apps/cli/area_arguments.h"
#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/scene_scripts.h"
#include "apps/cli/text_output.h"
#include "base/counted.h"
#include "base/system.h"
#include "engine/bundle/bundle_format.h"
#include "engine/bundle/bundle_job.h"
#include "engine/input_spec.h"
#include "engine/open_scene.h"
#include "engine/output_path.h"

namespace tellurion {
namespace {

Printout printoutOf(const BundleReport& report, const std::filesystem::path& output) {
  std::string text = fmt::format("{}: {}", printable(output.string()), bytesText(report.bytes));
  for (const auto& [count, noun] :
       {std::pair(report.models, "model"), std::pair(report.sounds, "sound"),
        std::pair(report.scripts, "script"), std::pair(report.maps, "map")}) {
    if (count > 0) text += ", " + counted(count, noun);
  }
  return {text + '\n', Json::object({{"bytes", report.bytes},
                                     {"files", report.files},
                                     {"models", report.models},
                                     {"sounds", report.sounds},
                                     {"scripts", report.scripts},
                                     {"maps", report.maps}})};
}

class Bundle : public Command {
 public:
  void declare(Options& options) override {
    declareInputs(options, inputs_).required = true;
    options.value("-o,--output", "FILE", request_.output, parseText, "A .tellurionz file")
        .required = true;
    options.heading("Maps");
    options.flag("--maps", request_.maps, true, "Put in the map data of the scene's area");
    options.value("--margin", "LENGTH", margin_, parseRange,
                  "How far round the items and cameras (default 5km)");
    area_.declare(options);
    options.value("--max-level", "LEVEL", request_.maxLevel, parseLevel,
                  "No deeper than this (default: as deep as the data)");
    declareInputOptions(options, inputOptions_);
    options.note("A bundle opens wherever a scene does. Each option for maps implies --maps.");
  }

  Result<Printout> run() override {
    prepareForBulkWork();
    const CommandStop interruption(caller);
    const auto area = area_.area(inputs_);
    if (!area) return failure(area);
    request_.area = *area;
    request_.marginMetres = margin_.value_or(request_.marginMetres);
    request_.maps = request_.maps || *area || margin_ || request_.maxLevel < kMaxLevel;
    World sources;
    for (const std::string& input : inputs_) {
      if (const auto spec = parseInput(input)) sources.documents.emplace_back(spec->path);
    }
    ProgressBar bar;
    return checkOutputPath(sources, request_.output, "a bundle", {kBundleExtension})
        .and_then(
            [&] { return openScene(inputs_, inputOptions_, Purpose::kEditing, reportWarning); })
        .and_then([&](OpenedScene opened) {
          return writeBundle(std::move(opened.scene), request_, reportWarning, bar.sink(),
                             interruption.token());
        })
        .map([&](const BundleReport& report) { return printoutOf(report, request_.output); });
  }

 private:
  std::vector<std::string> inputs_;
  InputOptions inputOptions_;
  AreaArguments area_;
  std::optional<double> margin_;
  BundleRequest request_;
};

}  // namespace

std::unique_ptr<Command> bundleCommand() {
  return std::make_unique<Bundle>();
}

}  // namespace tellurion
