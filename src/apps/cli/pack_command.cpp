#include "apps/cli/command.h"
#include "apps/cli/input_arguments.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "apps/cli/work_values.h"
#include "base/counted.h"
#include "base/system.h"
#include "engine/pack_job.h"

namespace tellurion {
namespace {

Json jsonOf(const PackLayer& layer) {
  return Json::object({{"name", layer.name},
                       {"kind", nameOf(layer.kind)},
                       {"bounds", layer.bounds},
                       {"levels", Json::array({layer.zooms.first, layer.zooms.last})},
                       {"tiles", layer.tiles},
                       {"places", layer.places}});
}

std::string textOf(const PackLayer& layer) {
  std::string text = layer.name;
  if (layer.tiles > 0) {
    text += fmt::format(", {} at levels {} to {}", counted(layer.tiles, "tile"), layer.zooms.first,
                        layer.zooms.last);
  }
  if (layer.places > 0) text += ", " + counted(layer.places, "place");
  return labelledLine(std::string(nameOf(layer.kind)).c_str(), text);
}

class Pack : public Command {
 public:
  void declare(Options& options) override {
    declareInputs(options, request_.inputs).required = true;
    options
        .value("-o,--output", "FILE", request_.output, parseText,
               "A .pack, .mbtiles or .pmtiles file")
        .required = true;
    options.value("--bounds", "W,S,E,N", request_.bounds, parseBounds, "Only this box, in degrees");
    options.value("--max-level", "LEVEL", request_.maxLevel, parseLevel,
                  "No deeper than this (default: as deep as the data)");
    options.value("--shard", "I/N", request_.shard, parseShard,
                  "Only part I of N. Pack all N together to join them");
    options.flag("--add", request_.addToOutput, true, "Add to the pack, rather than replace it");
    options.flag("--estimate", estimate_, true, "Only say about how large it would be");
    options.value("--threads", "N", request_.threads, parseThreads,
                  "How many work at once (default: one on each processor)");
    declareInputOptions(options, request_.inputOptions);
    options.note("If it is interrupted, run the same command again to go on.");
  }

  Result<Printout> run() override { return estimate_ ? estimate() : pack(); }

 private:
  Result<Printout> estimate() const {
    return estimatePack(request_, reportWarning).map([](const PackEstimate& size) {
      return Printout{fmt::format("About {} tiles, {}\n", size.tiles, bytesText(size.bytes)),
                      Json::object({{"tiles", size.tiles}, {"bytes", size.bytes}})};
    });
  }

  Result<Printout> pack() const {
    prepareForBulkWork();
    ProgressBar bar;
    const auto report = runPack(request_, reportWarning, bar.sink(), stop);
    if (!report) return failure(report);
    std::string text = fmt::format("{}: {}{}\n", printable(request_.output.string()),
                                   bytesText(report->bytes), report->resumed ? ", resumed" : "");
    for (const PackLayer& layer : report->layers) text += textOf(layer);
    return Printout{text, Json::object({{"tiles", report->tiles},
                                        {"bytes", report->bytes},
                                        {"resumed", report->resumed},
                                        {"layers", Json::arrayOf(report->layers, jsonOf)}})};
  }

  PackRequest request_;
  bool estimate_ = false;
};

}  // namespace

std::unique_ptr<Command> packCommand() {
  return std::make_unique<Pack>();
}

}  // namespace tellurion
