#include "analysis/radio/radio_units.h"
#include "apps/cli/batch_arguments.h"
#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/radio_arguments.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "engine/analysis/coverage_job.h"
#include "engine/analysis/measure_text.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

constexpr int kMostHilltops = 1000;

// The median over the cells that are covered.
std::optional<double> usualLevelOf(const ResultRaster& result, double neededDbm) {
  // Levels come in sixteenths, and none is 500 dB above the needed one.
  constexpr double kSteps = 16;
  std::vector<std::size_t> counts(8000);
  std::size_t covered = 0;
  const double first = std::ceil(neededDbm * kSteps);
  for (const float level : std::get<Raster<float>>(result.cells).pixels) {
    if (!(level * kSteps >= first)) continue;
    ++counts[std::min(static_cast<std::size_t>(level * kSteps - first), counts.size() - 1)];
    ++covered;
  }
  for (std::size_t step = 0, sum = 0; covered > 0; ++step) {
    sum += counts[step];
    if (2 * sum >= covered) return (first + static_cast<double>(step)) / kSteps;
  }
  return std::nullopt;
}

Json jsonOf(const CoverageReport& report, const CoverageJob& job, std::optional<double> level) {
  const auto siteJson = [](const SiteOutcome& outcome) {
    Json json = jsonOf(outcome.site);
    json.add("number", outcome.index + 1);
    json.add("covered_km2", Json::precise(outcome.visibleSquareMetres / kSquareKilometre));
    return json;
  };
  Json json = Json::object(
      {{"covered_km2", Json::precise(report.coveredSquareMetres / kSquareKilometre)},
       {"uncovered_km2", Json::precise(report.uncoveredSquareMetres / kSquareKilometre)},
       {"unknown_km2", Json::precise(report.unknownSquareMetres / kSquareKilometre)},
       {"needed_dbm", job.radio.sensitivityDbm + job.marginDb},
       {"received_dbm", level ? Json(*level) : Json()},
       {"margin_db", level ? Json(*level - job.radio.sensitivityDbm) : Json()},
       {"sites", Json::arrayOf(report.sites, siteJson)},
       {"target_height", textOf(job.outlook.target)},
       {"radio", jsonOf(job.radio)},
       {"refraction", Json::precise(job.outlook.refraction)}});
  if (job.choose > 0) json.add("proven_best", report.provenBest);
  addGround(json, report.levels.ground->facts());
  return json;
}

std::string textOf(const CoverageReport& report, const CoverageJob& job,
                   std::optional<double> level) {
  std::string text = fmt::format(
      "{} covered at {:.4g} dBm or more, {} not{}\n", areaText(report.coveredSquareMetres),
      job.radio.sensitivityDbm + job.marginDb, areaText(report.uncoveredSquareMetres),
      job.area.empty() ? "" : ", within the area");
  if (report.unknownSquareMetres > 0)
    text += labelledLine("unknown", areaText(report.unknownSquareMetres) +
                                        " lies behind voids, besides the voids themselves");
  if (level)
    text += labelledLine("median", fmt::format("{:.1f} dBm where covered, margin {:+.1f} dB",
                                               *level, *level - job.radio.sensitivityDbm));
  if (job.choose > 0)
    text += labelledLine(
        "chosen", report.provenBest ? "no other choice covers more" : "no single swap covers more");
  for (const SiteOutcome& outcome : report.sites) {
    text += job.sites.size() == 1 && job.hilltops == 0
                ? labelledLine("transmitter", textOf(outcome.site))
                : labelledLine(
                      fmt::format("site {}", outcome.index + 1).c_str(),
                      textOf(outcome.site) + ", covers " + areaText(outcome.visibleSquareMetres));
  }
  return text + labelledLine("receivers", textOf(job.outlook.target)) + linesOf(job.radio) +
         labelledLine("refraction", refractionText(job.outlook.refraction)) +
         labelledLine("ground", textOf(report.levels.ground->facts()));
}

class Coverage : public Command {
 public:
  void declare(Options& options) override {
    options.value("-o,--output", "FILE", output_, parseText, "The best level at each cell, in dBm")
        .required = true;
    options.value("--best-sites", "FILE", bestSites_, parseText,
                  "Also the strongest site at each cell");
    options.value(
        "--hilltops", "N", job_.hilltops,
        [](std::string_view text) { return parseWholeNumber(text, 1, kMostHilltops); },
        "Add N commanding summits of the --area to the sites");
    radio_.declare(options);
    options.value("--margin", "DB", job_.marginDb, parseDecibels,
                  "What covered ground must have above the sensitivity (default 0)");
    batch_.sight.refraction = kRadioRefraction;
    batch_.declare(options, job_);
  }

  Result<Printout> run() override {
    const auto radio = radio_.radio();
    if (!radio) return failure(radio);
    if (const auto checked = job_.hilltops > 0 ? Result<>() : batch_.sites.check(); !checked)
      return failure(checked);
    const auto world = batch_.open(job_, {output_, bestSites_});
    if (!world) return failure(world);
    job_.radio = *radio;
    job_.hilltopHeight = batch_.sight.height;
    job_.bestSites = !bestSites_.empty();

    ProgressBar bar;
    const auto report = runCoverage(*world, job_, bar.sink(), stop);
    if (!report) return failure(report);
    Result<> written = writeResult(*world, report->levels, output_);
    if (written && report->bestSites) written = writeResult(*world, *report->bestSites, bestSites_);
    return written.map([&] {
      const auto level = usualLevelOf(report->levels, radio->sensitivityDbm + job_.marginDb);
      return Printout{printable(output_.string()) + ": " + textOf(*report, job_, level),
                      jsonOf(*report, job_, level)};
    });
  }

 private:
  std::filesystem::path output_, bestSites_;
  RadioArguments radio_;
  BatchArguments batch_;
  CoverageJob job_;
};

}  // namespace

std::unique_ptr<Command> coverageCommand() {
  return std::make_unique<Coverage>();
}

}  // namespace tellurion
