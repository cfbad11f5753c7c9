#include "apps/cli/aid_arguments.h"
#include "apps/cli/command.h"
#include "apps/cli/map_export_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/view_arguments.h"
#include "engine/convert_job.h"
#include "engine/models/normal_map_job.h"

namespace tellurion {
namespace {

Printout printoutOf(const ConvertReport& report, const std::filesystem::path& output) {
  const auto counted = [](std::size_t count, const char* one, const char* many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
  };
  std::string text = fmt::format("{}: {}", printable(output.string()),
                                 counted(report.entities, "entity", "entities"));
  if (report.tracks > 0)
    text += fmt::format(" ({})", counted(report.tracks, "with a track", "with tracks"));
  text += ", " + counted(report.overlays, "overlay", "overlays");
  if (report.skippedCount > 0) text += fmt::format(", {} left out", report.skippedCount);
  const auto jsonOfSkip = [](const Skipped& skipped) {
    return Json::object(
        {{"line", skipped.line > 0 ? Json(skipped.line) : Json()}, {"reason", skipped.reason}});
  };
  const auto jsonOfFile = [](const std::filesystem::path& file) { return Json(file.string()); };
  return {text + '\n', Json::object({{"items", report.entities + report.overlays},
                                     {"entities", report.entities},
                                     {"tracks", report.tracks},
                                     {"overlays", report.overlays},
                                     {"layers", report.layers},
                                     {"skipped", report.skippedCount},
                                     {"skips", Json::arrayOf(report.skipped, jsonOfSkip)},
                                     {"files", Json::arrayOf(report.files, jsonOfFile)}})};
}

class Convert : public Command {
 public:
  void declare(Options& options) override {
    options.positional("FILE", files_, "The input, then the output. Extensions tell their formats")
        .required = true;
    options.value("--crs", "CRS", request_.crs, parseText,
                  "Of an input that states none, such as EPSG:27700");
    options.value("--encoding", "NAME", request_.encoding, parseText,
                  "Of an input that is not UTF-8, such as windows-1252");
    options.value("--body", "NAME", request_.body, parseText,
                  "The planet or moon that the input lies on (default: Earth)");
    options.value("--time", "TIME", request_.time, parseTime,
                  "For satellites, and rings that follow something (default: the scene's)");
    options.flag("--normal-map", normalMap_, true, "Make a normal map from a picture of heights");
    options.value(
        "--relief", "TEXELS", relief_,
        [](const std::string& text) { return parseNumber(text, -1e4, 1e4); },
        "For it: how far white stands above black (default 8)");
    options.flag("--no-repeat", repeats_, false, "For it: opposite edges are not neighbours");
    flatMap_.declare(options);
    declareAids(options, map_.picture);
    for (const ExchangeFormat& format : exchangeFormats()) {
      std::string extensions;
      for (const std::string_view extension : format.extensions)
        extensions.append(extension) += ' ';
      options.note(
          fmt::format("{:28}{}{}", extensions, format.name, format.writable ? "" : " (only read)"));
    }
    options.note(fmt::format("{:28}Scene\n{:28}The map as drawn (only written)", ".tellurion",
                             ".pdf .mbtiles"));
  }

  Result<Printout> run() override {
    if (files_.size() != 2) {
      return fail(ErrorKind::kUsage,
                  "Give one input and one output, as in convert teams.csv teams.kmz.");
    }
    request_.input = files_[0];
    request_.output = files_[1];
    if (normalMap_) {
      return writeNormalMap(request_.input, request_.output, relief_, repeats_).map([&] {
        return Printout{printable(files_[1]) + '\n',
                        Json::object({{"files", Json::array({files_[1]})}})};
      });
    }
    if (relief_ || !repeats_)
      return fail(ErrorKind::kUsage, "--relief and --no-repeat need --normal-map.");
    if (const auto fit = flatMap_.check(request_.output); !fit) return failure(fit);
    if (MapExportArguments::suits(request_.output)) return exportFlatMap();
    ProgressBar bar;
    return runConvert(request_, reportWarning, bar.sink(), stop)
        .map([&](const ConvertReport& report) { return printoutOf(report, request_.output); });
  }

 private:
  Result<Printout> exportFlatMap() {
    map_.inputs = {request_.input.string()};
    map_.inputOptions.crs = request_.crs;
    map_.inputOptions.body = request_.body;
    map_.inputOptions.bulk = flatMap_.readsInBulk(request_.output);
    if (request_.time) map_.time = StatedTime{request_.time};
    return openView(map_).and_then([&](const OpenedView& opened) {
      return flatMap_.run(opened.world, opened.picture, request_.output);
    });
  }

  std::vector<std::string> files_;
  ConvertRequest request_;
  MapExportArguments flatMap_;
  ViewArguments map_;
  bool normalMap_ = false, repeats_ = true;
  std::optional<double> relief_;
};

}  // namespace

std::unique_ptr<Command> convertCommand() {
  return std::make_unique<Convert>();
}

}  // namespace tellurion
