#include "analysis/field_area.h"
#include "apps/cli/batch_arguments.h"
#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "engine/analysis/measure_text.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// Only of one site's whole field.
std::optional<double> unknownSquareMetresOf(const ViewshedReport& report, const ViewshedJob& job) {
  if (report.seen.fields.size() != 1 || !job.area.empty()) return std::nullopt;
  return unknownSquareMetresIn(report.seen.fields[0],
                               report.visibleSquareMetres + report.hiddenSquareMetres,
                               report.seen.ground->cellMetres(), report.seen.ground->ellipsoid());
}

Json jsonOf(const ViewshedReport& report, const ViewshedJob& job) {
  const auto siteJson = [](const SiteOutcome& outcome) {
    Json json = jsonOf(outcome.site);
    json.add("number", outcome.index + 1);
    json.add("visible_km2", Json::precise(outcome.visibleSquareMetres / kSquareKilometre));
    return json;
  };
  Json json =
      Json::object({{"visible_km2", Json::precise(report.visibleSquareMetres / kSquareKilometre)},
                    {"hidden_km2", Json::precise(report.hiddenSquareMetres / kSquareKilometre)},
                    {"sites", Json::arrayOf(report.sites, siteJson)},
                    {"target_height", textOf(job.outlook.target)},
                    {"refraction", Json::precise(job.outlook.refraction)}});
  const auto unknown = unknownSquareMetresOf(report, job);
  json.add("unknown_km2", unknown ? Json::precise(*unknown / kSquareKilometre) : Json());
  if (job.choose > 0) json.add("proven_best", report.provenBest);
  addGround(json, report.seen.ground->facts());
  return json;
}

std::string textOf(const ViewshedReport& report, const ViewshedJob& job) {
  std::string text =
      fmt::format("{} visible, {} hidden{}\n", areaText(report.visibleSquareMetres),
                  areaText(report.hiddenSquareMetres), job.area.empty() ? "" : ", within the area");
  if (const double unknown = unknownSquareMetresOf(report, job).value_or(0); unknown > 0) {
    text +=
        labelledLine("unknown", areaText(unknown) + ", on or behind voids, or outside the data");
  }
  if (job.choose > 0) {
    text += labelledLine("chosen", fmt::format("{} of {}: {}", job.choose, job.sites.size(),
                                               report.provenBest ? "no other choice sees more"
                                                                 : "no single swap sees more"));
  }
  for (const SiteOutcome& outcome : report.sites) {
    text += job.sites.size() == 1 ? labelledLine("observer", textOf(outcome.site))
                                  : labelledLine(fmt::format("site {}", outcome.index + 1).c_str(),
                                                 textOf(outcome.site) + ", sees " +
                                                     areaText(outcome.visibleSquareMetres));
  }
  return text + labelledLine("targets", textOf(job.outlook.target)) +
         labelledLine("refraction", refractionText(job.outlook.refraction)) +
         labelledLine("ground", textOf(report.seen.ground->facts()));
}

class Viewsheds : public Command {
 public:
  void declare(Options& options) override {
    options
        .value("-o,--output", "FILE", output_, parseText, "What is visible, or from how many sites")
        .required = true;
    options.value("--least-heights", "FILE", leastHeights_, parseText,
                  "Also the least height that is visible over each cell");
    options.value("--best-sites", "FILE", bestSites_, parseText,
                  "Also the nearest site that sees each cell");
    batch_.declare(options, job_);
  }

  Result<Printout> run() override {
    if (const auto checked = batch_.sites.check(); !checked) return failure(checked);
    const auto world = batch_.open(job_, {output_, leastHeights_, bestSites_});
    if (!world) return failure(world);
    job_.outlook.leastHeights = !leastHeights_.empty();
    job_.bestSites = !bestSites_.empty();

    ProgressBar bar;
    const auto report = runViewshed(*world, job_, bar.sink(), stop);
    if (!report) return failure(report);
    Result<> written = writeResult(*world, report->seen, output_);
    if (written && report->leastHeights)
      written = writeResult(*world, *report->leastHeights, leastHeights_);
    if (written && report->bestSites) written = writeResult(*world, *report->bestSites, bestSites_);
    return written.map([&] {
      return Printout{printable(output_.string()) + ": " + textOf(*report, job_),
                      jsonOf(*report, job_)};
    });
  }

 private:
  fs::path output_, leastHeights_, bestSites_;
  BatchArguments batch_;
  ViewshedJob job_;
};

}  // namespace

std::unique_ptr<Command> viewshedCommand() {
  return std::make_unique<Viewsheds>();
}

}  // namespace tellurion
