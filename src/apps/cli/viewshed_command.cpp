#include <set>

#include "apps/cli/command.h"
#include "apps/cli/option_values.h"
#include "apps/cli/progress_bar.h"
#include "apps/cli/report.h"
#include "apps/cli/sight_arguments.h"
#include "apps/cli/text_output.h"
#include "apps/cli/work_values.h"
#include "base/system.h"
#include "engine/analysis/viewshed_job.h"
#include "engine/analysis/viewshed_part.h"
#include "engine/analysis/viewshed_rasters.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr double kSquareKilometre = 1e6;

std::string areaText(double squareMetres) {
  return fmt::format("{:.{}f} km²", squareMetres / kSquareKilometre,
                     squareMetres < kSquareKilometre ? 4 : 2);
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
  if (job.choose > 0) json.add("proven_best", report.provenBest);
  addGround(json, report.seen.ground->facts());
  return json;
}

std::string textOf(const ViewshedReport& report, const ViewshedJob& job) {
  std::string text =
      fmt::format("{} visible, {} hidden{}\n", areaText(report.visibleSquareMetres),
                  areaText(report.hiddenSquareMetres), job.area.empty() ? "" : ", within the area");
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
    sites_.declare(options);
    options.value(
        "--choose", "K", job_.choose,
        [](std::string_view text) { return parseWholeNumber(text, 1, kMaxSites); },
        "Only the K sites that together see the most");
    options.value("--area", "FILE|W,S,E,N", area_, parseText,
                  "Count and choose by the ground in these polygons, or this box");
    options.value("--shard", "I/N", job_.shard, parseShard,
                  "Only part I of N of the sites. Add all N results to the inputs to join them");
    sight_.declare(options);
    ground_.declare(options);
  }

  Result<Printout> run() override {
    if (const auto checked = sites_.check(); !checked) return failure(checked);
    prepareForBulkWork();
    std::erase_if(ground_.inputs, [&](const std::string& input) {
      if (!isViewshedPart(input)) return false;
      job_.parts.emplace_back(input);
      return true;
    });
    auto world = ground_.open();
    if (!world) return failure(world);
    if (const auto ready = prepare(*world).and_then([&] { return checkOutputs(*world); }); !ready)
      return failure(ready);

    ProgressBar bar;
    const auto report = runViewshed(*world, job_, bar.sink());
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
  Result<> prepare(World& world) {
    world.documents.insert(world.documents.end(), job_.parts.begin(), job_.parts.end());
    auto sites = sites_.sites(world, sight_, ground_.inputOptions);
    if (!sites) return failure(sites);
    job_.sites = std::move(*sites);
    job_.outlook = sites_.outlook;
    job_.outlook.target = sight_.targetHeight;
    job_.outlook.refraction = sight_.refraction;
    job_.outlook.leastHeights = !leastHeights_.empty();
    job_.bestSites = !bestSites_.empty();
    job_.ground = ground_.options;
    if (area_.empty()) return {};
    return areaOf(area_, world, ground_.inputOptions).map([&](auto rings) {
      job_.area = std::move(rings);
    });
  }

  Result<> checkOutputs(const World& world) const {
    if (job_.shard && !extensionOf(output_).starts_with(".tif"))
      return fail(ErrorKind::kUsage,
                  "{}: a shard must be a GeoTIFF, to be joined. End its name in .tif.",
                  output_.string());
    std::set<fs::path> taken;
    for (const fs::path& path : {output_, leastHeights_, bestSites_}) {
      if (path.empty()) continue;
      if (auto checked = checkResultPath(world, path); !checked) return checked;
      std::error_code ignored;
      if (!taken.insert(fs::weakly_canonical(fs::absolute(path, ignored), ignored)).second)
        return fail(ErrorKind::kUsage, "{}: it is named for two results. Give each its own file.",
                    path.string());
    }
    return {};
  }

  fs::path output_, leastHeights_, bestSites_;
  std::string area_;
  SitesArguments sites_;
  SightArguments sight_;
  GroundArguments ground_;
  ViewshedJob job_;
};

}  // namespace

std::unique_ptr<Command> viewshedCommand() {
  return std::make_unique<Viewsheds>();
}

}  // namespace tellurion
